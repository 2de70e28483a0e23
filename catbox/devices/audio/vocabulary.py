"""The clips that every game shares: seats, numbers and effects."""

from catbox.core.inputs import SEATS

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
    "fx_roll", "fx_bell",
)  # fmt: skip


def call_key(hour: int) -> str:
    return f"call_{hour}"


LINES = {
    **{seat: seat.capitalize() for seat in SEATS},
    **{call_key(hour): f"{_UNITS[hour].capitalize()}!" for hour in HOURS},
    **{f"number_{n}": word for n, word in enumerate(_UNITS)},
    **{f"number_{10 * n}": word for n, word in enumerate(_TENS, start=2)},
    "number_hundred": "hundred",
    "number_hundred_and": "hundred and",
    "number_thousand": "thousand",
    "number_thousand_and": "thousand and",
    "number_lots": "lots and lots",
    "box_cannot_start": "Oh dear. I can't start. Please ask a grown-up to run cat box doctor.",
    "box_bad_settings": "Oh dear. There is a mistake in my settings. Please ask a grown-up to run "
    "cat box doctor.",
    "box_sleepy": "Nobody is playing, so I will switch off soon. Press a button or move a mouse to "
    "keep me awake.",
    "box_goodbye": "Switching off. Goodbye!",
    "box_test": "Hello! If you can hear me, the speaker works.",
    "address_is": "On a phone, go to",
    "address_dot": "dot",
    "address_colon": "colon",
    "code_is": "The code is",
    "pages_down": "The pages for phones are not working just now. You can still play on the mat.",
    "mat_for_kitty": "For Kitty Cat, put a mouse on the mat, or press a button.",
}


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
