"""What the box says, as text for screens and as clips for the voice."""

from collections.abc import Iterator, Mapping, Sequence

from catbox.core.cues import Name, Word
from catbox.core.mat import BOWL, CAT
from catbox.games.kitty.lines import LINES
from catbox.games.kitty.rules import Setup
from catbox.games.kitty.sentences import is_photo_finish, label, sentence
from catbox.games.kitty.verdicts import Ruling, Throw, Verdict
from catbox.games.script import Line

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
