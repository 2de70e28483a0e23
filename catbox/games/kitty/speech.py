"""Puts the spoken lines together into what the box says about the players of a game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from catbox.core.cues import Name, Word
from catbox.core.family import Person
from catbox.core.game import Context
from catbox.core.inputs import BOWL, CAT, seat_of
from catbox.core.language import _, listed, series
from catbox.core.lines import Line, colour_name, joined, seat_name, sentences
from catbox.games.kitty.rules.settings import SHORTEST_WAIT_MS, Setup
from catbox.games.kitty.rules.verdicts import Reason, Ruling, Throw, Verdict
from catbox.games.kitty.text import LINES, is_photo_finish, label, line, sentence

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


_ALL: dict[Ruling, str] = {"escaped": "all_got_away", "captured": "all_caught"}
# Brisk play varies its words, so that the tenth throw does not sound like the first.
_WAYS = {
    ways[0]: ways
    for ways in (
        ("stop_still", "freeze", "dont_move"),
        ("all_free", "everyone_runs"),
        ("got_away", "escaped", "is_safe", "made_it"),
        ("was_caught", "got_you", "trapped"),
        ("all_got_away", "all_escaped"),
        ("all_caught", "got_them_all"),
        ("too_soon", "too_early", "not_yet"),
        ("cat_trapped", "clever_cat"),
        ("cat_missed", "hungry_cat"),
    )
}
_WHY_AGAIN: dict[Reason, tuple[str, ...]] = {
    "bowl": ("bowl_not_lifted",),
    "no_word": ("no_word",),
    "too_soon": ("bowl_too_soon",),
    "microphone": ("microphone",),
}


def _colour(colour: str) -> Line:
    return Line(colour_name(colour), (colour,))


def _seat(seat: str) -> Line:
    return Line(seat_name(seat), (seat,))


def latecomer(seat: str) -> Line:
    return line("next_time", name=Line(seat_name(seat), (Name(None, seat),)))


def about(sensor: str, key: str, text: str) -> Line:
    """A line about a sensor rather than a player."""
    return Line(text, (BOWL if sensor == BOWL else Name(None, seat_of(sensor)), key))


def called_off(reason: Reason) -> Line:
    return line(*_WHY_AGAIN.get(reason, ()), "again")


class Speech:
    """Lines about the players of one game."""

    def __init__(self, setup: Setup, context: Context, seed: str = "") -> None:
        self._setup, self._context = setup, context
        self._random = Random(f"{seed}/words")
        self._solo = setup.rules.format == "solo"
        self._last: dict[str, str] = {}

    def label(self, player: str, seat: str) -> str:
        return label(self._setup, player, seat)

    def player(self, player: str, seat: str) -> Line:
        return Line(_("{name}?", name=self.label(player, seat)), (self._name(player, seat),))

    def person(self, known: Person, seat: str) -> Line:
        return Line(_("{name}?", name=known.name), (_aloud(known.name, seat, known),))

    def to(self, player: str, seat: str, key: str, **values: Line | int) -> Line:
        return line(key, name=self._called(player, seat), **values)

    def put_back(self, player: str, seat: str) -> Line:
        text = _("{name}, put your mouse back.", name=self.label(player, seat))
        return Line(text, (self._name(player, seat), *line("put_back").words))

    def joins(self, seat: str) -> Line:
        name = self._called(seat, seat)
        if self._setup.nickname(seat):
            return joined(Line("", ("fx_join",)), line("you_are", seat=_seat(seat), nickname=name))
        return Line(_("{name} joins.", name=name.text), ("fx_join", *name.words))

    def seats(self, seats: Sequence[str]) -> Line:
        """Calls each player to their place."""
        return joined(*(self._go_to(seat, seat, seat) for seat in seats))

    def whose(self, seat: str) -> Line:
        if seat == CAT:
            return line("who_is_cat")
        return line("who_has", colour=_seat(seat))

    def size(self, seat: str, *, little: bool) -> Line:
        return self.to(seat, seat, "is_little" if little else "is_big")

    def handicaps(self, seating: Mapping[str, str]) -> Iterator[Line]:
        setup = self._setup
        early = {seat: player for seat, player in seating.items() if setup.goes_on_one(player)}
        if setup.evens_out(seating.values()) and setup.rules.caller != "voice":
            yield from (self.to(player, seat, "go_on_one") for seat, player in early.items())
            yield joined(line("others_wait"), Line("", ("fx_bell",)))

    def new_handicap(self, player: str, seat: str, was: Person, now: Person) -> Iterator[Line]:
        went_first, goes_first = (each.lag_ms >= SHORTEST_WAIT_MS for each in (was, now))
        if went_first != goes_first:
            yield self.to(player, seat, "leaves_bell" if goes_first else "joins_bell")
        elif goes_first and now.lag_ms != was.lag_ms:
            yield self.to(player, seat, "bell_later" if now.lag_ms > was.lag_ms else "bell_sooner")
        if now.bonus != was.bonus:
            text = _(
                "{name}, your extra points are {points} for each escape.",
                name=self.label(player, seat),
                points=now.bonus,
            )
            yield Line(text, self.to(player, seat, "bonus_is", points=now.bonus).words)

    def die(self, colour: str, seating: Mapping[str, str]) -> Line:
        brisk = self._setup.pace.brisk
        if colour not in seating:
            free = (self._one_of("all_free"),) if brisk else (colour, "nobody_frozen")
            return Line(
                _("The die is {colour}. Nobody is frozen.", colour=colour_name(colour)), free
            )
        player = seating[colour]
        who = self.label(player, colour)
        text = _("The die is {colour}. {name}, stop still!", colour=colour_name(colour), name=who)
        if brisk:
            return Line(text, self.to(player, colour, self._one_of("stop_still")).words)
        if who == seat_name(colour):
            return Line(text, line("stop_still", name=_seat(colour)).words)
        return Line(text, (colour, *self.to(player, colour, "stop_still").words))

    def fault(self, fault: Verdict, *, is_back: bool) -> Line:
        """What to say of a fault in the middle of a throw."""
        ((text, words),) = self.verdicts([fault], None)
        if self._setup.pace.brisk:
            words = (self._name(fault.player, fault.seat), self._brief(fault))
        return Line(text, words if is_back and self._setup.pace.brisk else (*words, "put_back"))

    def verdicts(self, verdicts: Sequence[Verdict], throw: Throw | None) -> Iterator[Line]:
        """The verdicts in full. Mice with the same one are told together, to save time."""
        if any(is_photo_finish(verdict, self._setup) for verdict in verdicts):
            yield Line(_("Photo finish!"), ("so_close",))
        for ruling, (effect, key) in _MICE.items():
            if alike := [v for v in verdicts if v.ruling == ruling and v.seat != CAT]:
                text = sentences(sentence(verdict, throw, self._setup) for verdict in alike)
                key = "kept_still" if ruling == "stayed" and self._solo else key
                yield Line(text, (*filter(None, [effect]), *self._names(alike), key))
        for verdict in verdicts:
            if verdict.seat == CAT and not self._solo:
                yield Line(sentence(verdict, throw, self._setup), _CAT[verdict.ruling])

    def in_brief(self, verdicts: Sequence[Verdict], throw: Throw) -> Line:
        """The least from which each player learns their verdict. Screens still get it in full."""
        *mice, cat = verdicts
        groups = {ruling: [v for v in mice if v.ruling == ruling] for ruling in _MICE}
        groups = {ruling: alike for ruling, alike in groups.items() if alike}
        effect = "fx_caught" if "captured" in groups else "fx_escape" if "escaped" in groups else ""
        well_done = self._solo and groups.keys() == {"stayed"}
        words: list[Word] = [effect or ("fx_join" if well_done else "fx_oops")]
        # "All" and "the rest" would mislead a mouse that has no verdict here, or has two.
        all_told = sorted(v.seat for v in verdicts) == sorted(throw.seating)
        most = max(groups, key=lambda ruling: len(groups[ruling]), default=None)
        unnamed = groups.pop(most) if most and all_told and len(groups[most]) > 2 else []
        for alike in groups.values():
            words += [*self._names(alike), self._brief(alike[0])]
        if unnamed and not groups and most in _ALL:
            words.append(self._one_of(_ALL[most]))
        elif unnamed:
            words += ["the_rest", self._brief(unnamed[0])]
        implied = cat.ruling == "trapped" or (cat.ruling == "missed" and effect == "fx_escape")
        if not (implied or self._solo):
            words += [word for word in _CAT[cat.ruling] if word != "fx_oops"]
        return Line(joined(*self.verdicts(verdicts, throw)).text, tuple(words))

    def small_talk(
        self, throw: Throw, scores: Mapping[str, int], seating: Mapping[str, str]
    ) -> list[Line]:
        talk = [line("so_close")] * any(is_photo_finish(v, self._setup) for v in throw.verdicts)
        if self._solo:
            return talk
        if (cats := throw.verdicts[-1].ruling) in ("trapped", "missed") and throw.landing:
            talk.append(line(self._one_of(f"cat_{cats}")))
        best = max((scores[player] for player in seating.values()), default=0)
        leaders = [(player, seat) for seat, player in seating.items() if scores[player] == best]
        if len(leaders) == 1 and self._last.get("leader") != leaders[0][0]:
            self._last["leader"] = leaders[0][0]
            talk.append(self.to(*leaders[0], "leads"))
        return [*talk, line("back_you_come")]

    def retires(self, player: str, seat: str) -> Line:
        is_out = self.to(player, seat, "is_out")
        text = _("{name} has no points left, and is out.", name=self.label(player, seat))
        return is_out if self._solo else is_out._replace(text=text)

    def changes(self, seating: Mapping[str, str], new_seats: Mapping[str, str]) -> Iterator[Line]:
        """Tell each player in `new_seats` where to go, if it is not where they sit now."""
        moves = [(p, seat) for seat, p in seating.items() if new_seats.get(p, seat) != seat]
        for player, seat in sorted(moves, key=lambda move: new_seats[move[0]] != CAT):
            yield self._go_to(player, seat, new_seats[player])

    def scores(self, scores: Mapping[str, int], seating: Mapping[str, str]) -> Line:
        if self._solo:
            mice = [mouse for mouse in seating if mouse != CAT and scores[mouse]]
            reached = [self.to(mouse, mouse, "reached", n=scores[mouse]) for mouse in mice]
            return joined(*reached) if reached else line("to_beat", n=scores[CAT])
        text, words = self._figures(scores, seating)
        return Line(_("Scores: {scores}.", scores=text), ("the_scores", *words))

    def tally(self, wins: Mapping[str, int], seating: Mapping[str, str]) -> Line:
        text, words = self._figures({p: n for p, n in wins.items() if n}, seating)
        return Line(_("Wins tonight: {wins}.", wins=text), ("wins_tonight", *words))

    def winners(self, winners: Sequence[str], seating: Mapping[str, str]) -> Line:
        seats = [(player, seat) for seat, player in seating.items() if player in winners]
        if self._solo and CAT in winners:
            return line("solo_lost")
        key = "solo_won" if self._solo else "winner_is" if len(seats) == 1 else "winners_are"
        text = listed([self._in_full(player, seat) for player, seat in seats])
        names = Line(text, tuple(self._name(player, seat) for player, seat in seats))
        return joined(line(key, names=names), Line("", ("fx_win",)))

    def _figures(self, figures: Mapping[str, int], seating: Mapping[str, str]) -> Line:
        rows = [(p, seat, figures[p]) for seat, p in seating.items() if p in figures]
        text = series([f"{self.label(p, seat)} {n}" for p, seat, n in rows])
        pairs = ((self._name(p, seat), min(n, 9999)) for p, seat, n in rows)
        return Line(text, tuple(word for pair in pairs for word in pair))

    def _go_to(self, player: str, seat: str, new: str) -> Line:
        if new == CAT:
            return self.to(player, seat, "new_cat")
        return self.to(player, seat, "your_mouse", colour=_colour(new))

    def _brief(self, verdict: Verdict) -> str:
        if verdict.ruling == "false_start" and verdict.waited and verdict.call == 1:
            return "before_bell"
        if verdict.ruling == "stayed" and self._solo:
            return "kept_still"
        return self._one_of(_MICE[verdict.ruling][1])

    def _one_of(self, key: str) -> str:
        """The key of a way to say this, other than the one that was used last."""
        ways = [way for way in _WAYS.get(key, ()) if way != self._last.get(key)] or [key]
        self._last[key] = self._random.choice(ways)
        return self._last[key]

    def _in_full(self, player: str, seat: str) -> str:
        who = self.label(player, seat)
        if seat != player and who == seat_name(seat):
            return _("{name} (who began as {seat})", name=who, seat=seat_name(player))
        return who

    def _called(self, player: str, seat: str) -> Line:
        return Line(self.label(player, seat), (self._name(player, seat),))

    def _names(self, verdicts: Sequence[Verdict]) -> Iterable[Word]:
        return dict.fromkeys(self._name(verdict.player, verdict.seat) for verdict in verdicts)

    def _name(self, player: str, seat: str) -> Word:
        named = self._setup.names.get(player) or self._setup.nickname(player)
        known = self._context.home.family.by_id(self._setup.people.get(player))
        return _aloud(self.label(player, seat) if named else None, seat, known)


def _aloud(name: str | None, seat: str, known: Person | None) -> Word:
    if known:
        return Name(name, seat, known.say, known.id)
    clips = {_(text): key for key, text in LINES.items() if key.startswith("nickname_")}
    return clips.get(name or "") or Name(name, seat)
