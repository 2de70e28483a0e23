"""All that Kitty Cat says: sentences for screens, and clips for the voice."""

from collections.abc import Iterator, Mapping, Sequence

from catbox.core.cues import Name, Word
from catbox.core.debounce import FaultKind
from catbox.core.inputs import BOWL, CAT
from catbox.core.script import Line
from catbox.core.time import from_ms, to_ms
from catbox.games.kitty.rules.race import catch
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import Reason, Ruling, Throw, Verdict

LINES = {
    "welcome": "Put your mice on the mat. Then put the bowl down to start.",
    "need_a_mouse": "Put a mouse on the mat first.",
    "offer": "We did not finish our game. Put the bowl down to carry on, or press undo.",
    "lets_play": "Let's play!",
    "put_back": "Put your mouse back.",
    "lift_bowl": "Lift the bowl, please.",
    "stop_still": "Stop still!",
    "nobody_frozen": "Nobody is frozen.",
    "chant": "What's the time, Kitty Cat?",
    "strikes": "The clock strikes",
    "pick": "Cat, pick a number.",
    "got_away": "Got away!",
    "was_caught": "Caught!",
    "too_soon": "Moved too soon!",
    "broke_freeze": "You had to stop still!",
    "stayed": "Stayed at home.",
    "let_off": "That does not count.",
    "cat_trapped": "Well done, Cat!",
    "cat_missed": "The Cat missed!",
    "cat_too_soon": "The Cat was too soon!",
    "so_close": "That was close!",
    "is_out": "Is out.",
    "new_cat": "You are the Cat now.",
    "your_mouse": "Your new mouse is",
    "the_scores": "The scores.",
    "time_up": "Time is up!",
    "winner_is": "The winner is",
    "winners_are": "The winners are",
    "play_again": "Another game? Lift the bowl, and put it down.",
    "paused": "Paused.",
    "again": "Let's do that one again.",
    "undone": "We will take that back.",
    "overruled": "All right, I have changed it.",
    "wiggle_mouse": "Lift your mouse, and put it back.",
    "wiggle_bowl": "Put the bowl down, and lift it again.",
    "bowl": "The bowl.",
    "sensor_trouble": "That sensor needs a grown-up.",
}


NUMBERS = (
    "One", "Two", "Three", "Four", "Five", "Six",
    "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve",
)  # fmt: skip
CALLED_OFF: dict[Reason, str] = {
    "unheard": "The number was not heard, so that throw does not count.",
    "bowl": "The bowl was not lifted, or its sensor is stuck or faulty. That throw does not count.",
    "paused": "The throw was stopped by a pause.",
    "corrected": "The throw was stopped for a correction.",
    "cut": "A throw was cut off before it ended.",
}
_FAULTS: dict[FaultKind, str] = {
    "chatter": "is chattering. Check its wires, and keep it out of the sun.",
    "lost": "lost some edges. If this goes on, run `catbox doctor`.",
    "stuck": "seems stuck. Check its wires, and look for a stray magnet.",
}
_PLAINLY: dict[Ruling, str] = {
    "escaped": "got away",
    "captured": "was caught",
    "stayed": "stayed at home",
    "false_start": "moved too soon",
    "broke_freeze": "was frozen, but moved",
    "trapped": "caught a mouse",
    "missed": "missed",
    "early_bowl": "brought the bowl down too soon",
    "excused": "is let off",
}


def label(setup: Setup, player: str, seat: str) -> str:
    """A player with no name goes by the seat they are in, as the voice does."""
    return setup.names.get(player) or seat.title()


def is_photo_finish(verdict: Verdict, setup: Setup) -> bool:
    return verdict.lead is not None and abs(verdict.lead) < from_ms(setup.rules.photo_finish_ms)


def sensor_fault(sensor: str, kind: FaultKind) -> str:
    return f"{'The bowl' if sensor == BOWL else sensor.title()}'s sensor {_FAULTS[kind]}"


def sentence(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    who = label(setup, verdict.player, verdict.seat)
    if verdict.seat == CAT and not setup.names.get(verdict.player):
        who = "The Cat"
    if verdict.overruled:  # the box, too, lets a player off once a sensor proves stuck
        whose_word = "" if verdict.ruling == "excused" else ": the players said so"
        return f"{who} {_PLAINLY[verdict.ruling]}{whose_word}."
    return f"{who} {_what_happened(verdict, throw, setup)}."


def _what_happened(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    lead, plainly = verdict.lead, _PLAINLY[verdict.ruling]
    match verdict.ruling:
        case "escaped" if lead is not None:
            helped = ", with a head start" if (verdict.margin or 0) < 0 else ""
            return f"got away {f'by {_ms(lead)}' if lead else 'just as the bowl landed'}{helped}"
        case "captured" if throw and throw.die == verdict.seat:
            return f"stood still {'' if lead is None else 'until the bowl landed, '}and was caught"
        case "captured" if lead:
            return f"was caught, {_ms(-lead)} too late"
        case "false_start":
            return f"moved {_when(verdict)}"
        case "broke_freeze":
            return f"{plainly} {_when(verdict, guessed=False)}"
        case "early_bowl":
            return f"brought the bowl down {_when(verdict)}"
        case "trapped" if throw and (mice := catch(throw.verdicts, setup.rules)) > 1:
            return f"caught {NUMBERS[mice - 1].lower()} mice"
        case "missed" if verdict.reaction is None:
            return "did not bring the bowl down in time"
        case "excused" if verdict.seat == CAT:
            return f"{plainly}: a mouse may have been there"
        case "excused":
            return f"{plainly}: the sensor was not working"
    return plainly


def _when(verdict: Verdict, guessed: bool = True) -> str:
    if verdict.call is None:
        return "before the clock struck"
    if verdict.reaction is not None and guessed:
        return f"on a guess, only {_ms(verdict.reaction)} after One began"
    return f"on {NUMBERS[verdict.call - 1]}"


def _ms(length: int) -> str:
    ms = to_ms(length)
    return "less than 1 ms" if 0 < ms < 1 else f"{ms:.0f} ms"


# In the order they are told: an effect, then the names of the mice, then the clip.
_MICE: dict[Ruling, tuple[str | None, str]] = {
    "false_start": ("fx_oops", "too_soon"),
    "broke_freeze": ("fx_oops", "broke_freeze"),
    "escaped": ("fx_escape", "got_away"),
    "captured": ("fx_caught", "was_caught"),
    "stayed": (None, "stayed"),
    "excused": (None, "let_off"),
}
_CAT: dict[Ruling, tuple[Word, ...]] = {
    "trapped": ("cat_trapped",),
    "missed": ("cat_missed",),
    "early_bowl": ("fx_oops", "cat_too_soon"),
    "excused": (CAT, "let_off"),
}


def line(*keys: str) -> Line:
    return Line(" ".join(LINES[key] for key in keys), keys)


def about(sensor: str, key: str, text: str) -> Line:
    """A line about a sensor rather than a player."""
    return Line(text, (BOWL if sensor == BOWL else Name(None, sensor), key))


class Speech:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def to(self, player: str, seat: str, key: str) -> Line:
        words = LINES[key]
        text = f"{label(self._setup, player, seat)}, {words[0].lower()}{words[1:]}"
        return Line(text, (self._name(player, seat), key))

    def joins(self, seat: str) -> Line:
        return Line(f"{label(self._setup, seat, seat)} joins.", ("fx_join", self._name(seat, seat)))

    def die(self, colour: str, seating: Mapping[str, str]) -> Line:
        if colour not in seating:
            return Line(f"The die is {colour}. Nobody is frozen.", (colour, "nobody_frozen"))
        who, name = label(self._setup, seating[colour], colour), self._name(seating[colour], colour)
        words: tuple[Word, ...] = (colour, name) if name.name else (colour,)
        return Line(f"The die is {colour}. {who}, stop still!", (*words, "stop_still"))

    def verdicts(self, verdicts: Sequence[Verdict], throw: Throw | None) -> Iterator[Line]:
        """Mice with the same verdict are told together, to keep the game moving."""
        if any(is_photo_finish(verdict, self._setup) for verdict in verdicts):
            yield Line("Photo finish!", ("so_close",))
        for ruling, (effect, key) in _MICE.items():
            if alike := [v for v in verdicts if v.ruling == ruling and v.seat != CAT]:
                text = " ".join(sentence(verdict, throw, self._setup) for verdict in alike)
                names = dict.fromkeys(self._name(v.player, v.seat) for v in alike)
                yield Line(text, (*filter(None, [effect]), *names, key))
        for verdict in verdicts:
            if verdict.seat == CAT:
                yield Line(sentence(verdict, throw, self._setup), _CAT[verdict.ruling])

    def retires(self, player: str, seat: str) -> Line:
        text = f"{label(self._setup, player, seat)} has no points left, and is out."
        return Line(text, (self._name(player, seat), "is_out"))

    def changes(self, seating: Mapping[str, str], new_seats: Mapping[str, str]) -> Iterator[Line]:
        """Tell each player in `new_seats` where to go, if it is not where they sit now."""
        moves = [(p, seat) for seat, p in seating.items() if new_seats.get(p, seat) != seat]
        for player, seat in sorted(moves, key=lambda move: new_seats[move[0]] != CAT):
            if (new := new_seats[player]) == CAT:
                yield self.to(player, seat, "new_cat")
            else:
                text, words = self.to(player, seat, "your_mouse")
                yield Line(f"{text} {new}.", (*words, new))

    def scores(self, scores: Mapping[str, int], seating: Mapping[str, str]) -> Line:
        rows = [(player, seat, scores[player]) for seat, player in seating.items()]
        text = ", ".join(f"{label(self._setup, p, seat)} {score}" for p, seat, score in rows)
        spoken: list[Word] = ["the_scores"]
        for player, seat, score in rows:
            spoken += [self._name(player, seat), min(score, 9999)]
        return Line(f"Scores: {text}.", tuple(spoken))

    def winners(self, winners: Sequence[str], seating: Mapping[str, str]) -> Line:
        seats = [(player, seat) for seat, player in seating.items() if player in winners]
        key = "winner_is" if len(seats) == 1 else "winners_are"
        text = " and ".join(self._in_full(player, seat) for player, seat in seats)
        names = (self._name(player, seat) for player, seat in seats)
        return Line(f"{LINES[key]} {text}!", (key, *names, "fx_win"))

    def _in_full(self, player: str, seat: str) -> str:
        who = label(self._setup, player, seat)
        moved = seat != player and not self._setup.names.get(player)
        return f"{who} (who began as {player.title()})" if moved else who

    def _name(self, player: str, seat: str) -> Name:
        return Name(self._setup.names.get(player) or None, seat)
