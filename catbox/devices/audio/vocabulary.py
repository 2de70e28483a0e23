"""The clips that every game shares: seats, numbers and effects."""

from collections.abc import Mapping

from catbox.core.catalogue import kinds
from catbox.core.language import ENGLISH, N_, current
from catbox.core.lines import SEAT_NAMES, Line, clips_of, spoken

_UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

LARGEST = 9999
HOURS = range(1, 13)
EFFECTS = (
    "fx_tumble", "fx_join", "fx_oops", "fx_caught", "fx_escape", "fx_win", "fx_card", "fx_knock",
    "fx_roll", "fx_bell", "fx_bowl",
)  # fmt: skip


# Numbers with the vowel of "One", on which a child may fairly run: eins, zwei, drei; un, cinq,
# onze; yi, qi, shi-yi.
_LIKE_ONE = {"de": (2, 3), "fr": (5, 11), "zh": (7, 11)}


def hours_to_call() -> tuple[int, ...]:
    """One, and the other numbers that cannot be taken for it in the box's language."""
    like_one = _LIKE_ONE.get(current().partition("_")[0], ())
    return tuple(hour for hour in HOURS if hour not in like_one)


def call_key(hour: int) -> str:
    return f"call_{hour}"


def is_call(key: str) -> bool:
    return key.startswith("call_")


_CALLS = (
    # Translators: "One!" to "Twelve!" are called out alone, as in counting. One word each.
    N_("One!"), N_("Two!"), N_("Three!"), N_("Four!"), N_("Five!"), N_("Six!"),
    N_("Seven!"), N_("Eight!"), N_("Nine!"), N_("Ten!"), N_("Eleven!"), N_("Twelve!"),
)  # fmt: skip

# Only English builds its numbers from these. Any other language says a number whole.
_PIECES = {
    **{f"number_{n}": word for n, word in enumerate(_UNITS)},
    **{f"number_{10 * n}": word for n, word in enumerate(_TENS, start=2)},
    "number_hundred": "hundred",
    "number_hundred_and": "hundred and",
    "number_thousand": "thousand",
    "number_thousand_and": "thousand and",
}

LINES = {
    **SEAT_NAMES,
    **{call_key(hour): call for hour, call in zip(HOURS, _CALLS, strict=True)},
    **_PIECES,
    # Translators: said in place of a score above 9999.
    "number_lots": N_("lots and lots"),
    "box_cannot_start": N_(
        "Oh dear. I can't start. Please ask a grown-up to unplug me and plug me in again. "
        "If that does not help, make my card again."
    ),
    "box_bad_settings": N_(
        "Oh dear. There is a mistake in my settings. Please ask a grown-up to undo the last change."
    ),
    "box_sleepy": N_(
        "Nobody is playing, so I will switch off soon. Press a button or move a mouse to keep me "
        "awake."
    ),
    "box_goodbye": N_("Switching off. Goodbye!"),
    "box_test": N_("Hello! If you can hear me, the speaker works."),
    "address_is": N_("On a phone, go to {address}"),
    # Translators: the "." of a network address, read aloud.
    "address_dot": N_("dot"),
    # Translators: the ":" of a network address, read aloud.
    "address_colon": N_("colon"),
    "code_is": N_("The code is {code}"),
    "pages_down": N_(
        "The pages for phones are not working just now. You can still play on the mat."
    ),
    "screen_knocks": N_("A screen wants to watch. Press start if your screen shows {code}"),
    "screen_let_in": N_("That screen may watch now."),
    "mat_for_kitty": N_("For Kitty Cat, put a mouse on the mat, or press a button."),
    # The installer plays the install_ clips as plain files, before catbox is there.
    "install_begun": N_(
        "Hello! I am setting myself up. It takes about a quarter of an hour. "
        "Please leave me plugged in."
    ),
    "install_update": N_("I am updating myself. Please leave me plugged in."),
    "install_busy": N_("Still working. Please leave me plugged in."),
    "install_offline": N_(
        "I can't reach the internet. Check the Wi-Fi, or plug in a network cable. "
        "I will keep trying."
    ),
    "install_later": N_(
        "I can't reach the internet, so I will update another time. You can play now."
    ),
    "install_undone": N_(
        "The update did not work, so I have gone back to how I was. Your games are safe."
    ),
    "install_failed": N_(
        "Oh dear. I could not set myself up. "
        "Please put my card back in the computer, and prepare it again."
    ),
    "install_done": N_("All done!"),
    "wifi_own": N_("I have made my own Wi-Fi. Its name is cat box {number}"),
    "wifi_password": N_("The password is {password}"),
    "wifi_joined": N_("I have joined the Wi-Fi."),
    "wifi_wrong_password": N_("That Wi-Fi did not accept the password."),
    "wifi_not_found": N_("I could not find that Wi-Fi."),
    "wifi_no_answer": N_("That Wi-Fi did not let me join."),
    "wifi_failed": N_("I could not make my own Wi-Fi."),
}


def box_line(key: str, **values: Line) -> Line:
    """One of the box's own lines, in its language."""
    return spoken(key, LINES[key], **values)


def clip_words(lines: Mapping[str, str]) -> dict[str, str]:
    """What each clip of these lines says in the box's language, by key."""
    needless = () if current() == ENGLISH else _PIECES
    return clips_of({key: line for key, line in lines.items() if key not in needless})


def number_keys(number: int) -> list[str]:
    """The clips that say a number: 105 is "one", "hundred and", "five"."""
    if number > LARGEST:
        return ["number_lots"]
    for size, word in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            joined = "_and" if 0 < rest < 100 else ""
            head = [f"number_{count}", f"number_{word}{joined}"]
            return head + number_keys(rest) if rest else head
    if number < 20 or number % 10 == 0:
        return [f"number_{number}"]
    return [f"number_{number - number % 10}", f"number_{number % 10}"]


def all_lines() -> dict[str, str]:
    """What each spoken clip says, by key."""
    lines = dict(LINES)
    for kind in kinds().values():
        for key, text in kind.lines.items():
            if lines.setdefault(key, text) != text:
                raise ValueError(f"The clip {key} cannot say both {lines[key]!r} and {text!r}.")
    return lines
