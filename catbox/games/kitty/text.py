"""All that Kitty Cat says: sentences for screens, and clips for the voice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from catbox.core.cues import Name, Word
from catbox.core.debounce import FaultKind
from catbox.core.family import Person
from catbox.core.game import Context
from catbox.core.inputs import BOWL, CAT
from catbox.core.lines import Line, joined
from catbox.core.time import from_ms, to_ms
from catbox.games.kitty.rules.race import catch
from catbox.games.kitty.rules.settings import NICKNAMES, SHORTEST_WAIT_MS, Setup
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
    "wiggle_mouse": "Move your mouse away, and put it back.",
    "wiggle_bowl": "Put the bowl down, and lift it again.",
    "bowl": "The bowl.",
    "sensor_trouble": "That sensor needs a grown-up.",
    **{f"nickname_{seat}": name for seat, name in NICKNAMES.items()},
    "you_are": "You are",
    # The virtual mat has nothing to lift, and no undo button to turn a game down.
    "welcome_virtual": "Put your mice on the mat, and start the game.",
    "offer_virtual": "We did not finish our game. Shall we carry on?",
    "play_again_virtual": "Shall we play again?",
    # Brisk play.
    "freeze": "Freeze!",
    "dont_move": "Don't move!",
    "all_free": "All free!",
    "everyone_runs": "Everyone runs!",
    "escaped": "Escaped!",
    "is_safe": "Safe!",
    "made_it": "Made it!",
    "got_you": "Got you!",
    "trapped": "Trapped!",
    "all_got_away": "All got away!",
    "all_escaped": "Everyone escaped!",
    "all_caught": "All caught!",
    "got_them_all": "Got them all!",
    "the_rest": "The rest",
    "too_early": "Too early!",
    "not_yet": "Not yet!",
    "before_bell": "Wait for the bell!",
    "clever_cat": "What a clever Cat!",
    "hungry_cat": "The Cat is still hungry.",
    "leads": "You are in the lead!",
    "back_you_come": "Back you come, mice.",
    # What would otherwise reach only the log.
    "not_back": "We will play on without you.",
    "next_time": "You can play next time.",
    "bowl_down": "The bowl is still down.",
    "bowl_not_lifted": "The bowl was not lifted.",
    "nothing_to_undo": "There is nothing to take back.",
    "nothing_to_redo": "There is nothing to bring back.",
    "no_close_call": "There was no close call.",
    "not_now": "I can't do that just now.",
    "redone": "That throw counts again.",
    "has_left": "Goodbye for now!",
    "game_ends": "The game ends here.",
    # Little ones.
    "go_on_one": "You go when I say one.",
    "others_wait": "Everyone else, wait for the bell.",
    "bonus_is": "Your extra points are",
    "bell_sooner": "You are getting quicker! The bell will come sooner.",
    "bell_later": "The others will wait a little longer for you.",
    "joins_bell": "You are so quick now! Next time, wait for the bell.",
    "leaves_bell": "Next time, you go when I say one.",
    # The Cat's own voice.
    "cat_calls": "Cat, you call the numbers. Say them loud and clear!",
    "cannot_hear": "I can't hear the Cat, so you must say if the bowl comes on the wrong number.",
    "no_word": "I didn't hear the Cat say one.",
    "bowl_too_soon": "The bowl came down before I could hear the number.",
    "microphone": "The microphone stopped.",
    # The lesson.
    "new_here": "Are you new? For a lesson, press pick, then press start.",
    "lesson_hold": "Hold your mouse by the tail. Cat, lift the bowl, please.",
    "lesson_1": "When I say one, the mice run away, and the Cat brings the bowl down!",
    "lesson_2": "On any other number, keep still.",
    "lesson_3": "If I call your colour, you are frozen. Keep still, even on one.",
    "lesson_end": "That was only practice. Now you know how to play!",
    # The menu.
    "menu": "Press pick to hear more, start for yes, and undo to go back.",
    "menu_play": "Start the game?",
    "menu_carry_on": "Carry on?",
    "menu_new_game": "A new game?",
    "menu_lesson": "Learn how to play?",
    "menu_who": "Choose who is playing?",
    "menu_nobody": "Someone else?",
    "who_is_cat": "Who is the Cat?",
    "who_has": "Who has this mouse?",
    "menu_little": "Choose who is little?",
    "is_little": "You are little.",
    "is_big": "You are big.",
    "change_that": "Change that?",
    "menu_game": "Choose the game?",
    "game_match": "Take turns as the Cat.",
    "game_classic": "One Cat, until the points run out.",
    "game_timed": "One Cat, against the clock.",
    "menu_length": "Choose how long?",
    "length_short": "A short game.",
    "length_medium": "A medium game.",
    "length_long": "A long game.",
    "menu_pace": "Choose the speed?",
    "pace_brisk": "Fast and furious.",
    "pace_gentle": "Slow and gentle.",
    "menu_caller": "Choose who calls the numbers?",
    "caller_box": "I call the numbers.",
    "caller_cat": "The Cat picks with the button.",
    "caller_voice": "The Cat shouts out loud.",
    "menu_volume": "Change the volume?",
    "louder": "Turn it up?",
    "quieter": "Turn it down?",
    "menu_address": "Hear the address for phones?",
    "menu_scores": "Hear the scores?",
    "menu_drop": "Did someone leave the table?",
    "menu_end": "End the game?",
    "are_you_sure": "Are you sure?",
    "all_right": "All right.",
    # A party.
    "party_next": "Next heat!",
    "party_final": "It's the final!",
    "party_mat": "On mat",
    "party_third": "In third place:",
    "party_second": "In second place:",
    "party_first": "And the champion is:",
    "party_thanks": "Well played, everyone!",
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
    "no_word": "The Cat was not heard to say One, so that throw does not count.",
    "too_soon": "The bowl came down before the number could be heard. That throw does not count.",
    "microphone": "The microphone stopped, so that throw does not count. Check its plug.",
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
    """A player with no name has a nickname, or else goes by the seat that they are in."""
    return setup.names.get(player) or setup.nickname(player) or seat.title()


def is_photo_finish(verdict: Verdict, setup: Setup) -> bool:
    return verdict.lead is not None and abs(verdict.lead) < from_ms(setup.rules.photo_finish_ms)


def sensor_fault(sensor: str, kind: FaultKind) -> str:
    return f"{'The bowl' if sensor == BOWL else sensor.title()}'s sensor {_FAULTS[kind]}"


def sentence(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    who = label(setup, verdict.player, verdict.seat)
    if verdict.seat == CAT and who == CAT.title():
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
            late = f"was caught, {_ms(-lead)} too late"
            if verdict.head_start < 0:
                return f"{late}: the Cat has a head start of {_ms(-verdict.head_start)}"
            return late
        case "false_start":
            return f"moved {_when(verdict)}"
        case "broke_freeze":
            return f"{plainly} {_when(verdict, guessed=False)}"
        case "early_bowl":
            return f"brought the bowl down {_when(verdict)}"
        case "trapped" if throw and (mice := catch(throw.verdicts, setup.rules)) > 1:
            return f"caught {NUMBERS[mice - 1].lower()} mice"
        case "missed" if throw and throw.landing is None:
            return "did not bring the bowl down in time"
        case "excused" if verdict.seat == CAT:
            return f"{plainly}: a mouse may have been there"
        case "excused":
            return f"{plainly}: the sensor was not working"
    return plainly


def _when(verdict: Verdict, guessed: bool = True) -> str:
    if verdict.call is None:
        return "before the clock struck"
    if verdict.reaction is not None and guessed and verdict.waited:
        return "before the bell" if verdict.reaction < 0 else "on a guess, as the bell rang"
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
_NICKNAME_CLIPS = {name: f"nickname_{seat}" for seat, name in NICKNAMES.items()}


def line(*keys: str) -> Line:
    return Line(" ".join(LINES[key] for key in keys), keys)


def about(sensor: str, key: str, text: str) -> Line:
    """A line about a sensor rather than a player."""
    return Line(text, (BOWL if sensor == BOWL else Name(None, sensor), key))


def called_off(reason: Reason) -> Line:
    return line(*_WHY_AGAIN.get(reason, ()), "again")


class Speech:
    """Lines about the players of one game."""

    def __init__(self, setup: Setup, context: Context, seed: str = "") -> None:
        self._setup, self._context = setup, context
        self._random = Random(f"{seed}/words")
        self._last: dict[str, str] = {}

    def label(self, player: str, seat: str) -> str:
        return label(self._setup, player, seat)

    def player(self, player: str, seat: str) -> Line:
        return Line(f"{self.label(player, seat)}?", (self._name(player, seat),))

    def person(self, name: str, seat: str) -> Line:
        return Line(f"{name}?", (self._aloud(name, seat),))

    def to(self, player: str, seat: str, key: str) -> Line:
        words = LINES[key]
        text = f"{self.label(player, seat)}, {words[0].lower()}{words[1:]}"
        return Line(text, (self._name(player, seat), key))

    def joins(self, seat: str) -> Line:
        if nickname := self._setup.nickname(seat):
            words = ("fx_join", seat, "you_are", self._name(seat, seat))
            return Line(f"{seat.title()}, you are {nickname}.", words)
        return Line(f"{self.label(seat, seat)} joins.", ("fx_join", self._name(seat, seat)))

    def seats(self, seats: Sequence[str]) -> Line:
        """Calls each player to their place."""
        return joined(*(self._go_to(seat, seat, seat) for seat in seats))

    def whose(self, seat: str) -> Line:
        if seat == CAT:
            return line("who_is_cat")
        return Line(f"Who has the {seat} mouse?", (seat, "who_has"))

    def size(self, seat: str, *, little: bool) -> Line:
        return self.to(seat, seat, "is_little" if little else "is_big")

    def handicaps(self, seating: Mapping[str, str]) -> Iterator[Line]:
        setup = self._setup
        early = {seat: player for seat, player in seating.items() if setup.goes_on_one(player)}
        if 0 < len(early) < len(seating) and setup.rules.caller != "voice":
            yield from (self.to(player, seat, "go_on_one") for seat, player in early.items())
            yield joined(line("others_wait"), Line("", ("fx_bell",)))

    def new_handicap(self, player: str, seat: str, was: Person, now: Person) -> Iterator[Line]:
        went_first, goes_first = (each.lag_ms >= SHORTEST_WAIT_MS for each in (was, now))
        if went_first != goes_first:
            yield self.to(player, seat, "leaves_bell" if goes_first else "joins_bell")
        elif goes_first and now.lag_ms != was.lag_ms:
            yield self.to(player, seat, "bell_later" if now.lag_ms > was.lag_ms else "bell_sooner")
        if now.bonus != was.bonus:
            text, words = self.to(player, seat, "bonus_is")
            yield Line(f"{text} {now.bonus} for each escape.", (*words, now.bonus))

    def die(self, colour: str, seating: Mapping[str, str]) -> Line:
        brisk = self._setup.pace.brisk
        if colour not in seating:
            free = (self._one_of("all_free"),) if brisk else (colour, "nobody_frozen")
            return Line(f"The die is {colour}. Nobody is frozen.", free)
        who, name = self.label(seating[colour], colour), self._name(seating[colour], colour)
        named = () if who == colour.title() else (name,)
        words = (name, self._one_of("stop_still")) if brisk else (colour, *named, "stop_still")
        return Line(f"The die is {colour}. {who}, stop still!", words)

    def fault(self, fault: Verdict, *, is_back: bool) -> Line:
        """In the middle of a throw."""
        ((text, words),) = self.verdicts([fault], None)
        if self._setup.pace.brisk:
            words = (self._name(fault.player, fault.seat), self._brief(fault))
        return Line(text, words if is_back and self._setup.pace.brisk else (*words, "put_back"))

    def verdicts(self, verdicts: Sequence[Verdict], throw: Throw | None) -> Iterator[Line]:
        """Mice with the same verdict are told together, to keep the game moving."""
        if any(is_photo_finish(verdict, self._setup) for verdict in verdicts):
            yield Line("Photo finish!", ("so_close",))
        for ruling, (effect, key) in _MICE.items():
            if alike := [v for v in verdicts if v.ruling == ruling and v.seat != CAT]:
                text = " ".join(sentence(verdict, throw, self._setup) for verdict in alike)
                yield Line(text, (*filter(None, [effect]), *self._names(alike), key))
        for verdict in verdicts:
            if verdict.seat == CAT:
                yield Line(sentence(verdict, throw, self._setup), _CAT[verdict.ruling])

    def in_brief(self, verdicts: Sequence[Verdict], throw: Throw) -> Line:
        """The least from which each player learns their verdict. Screens still get it in full."""
        *mice, cat = verdicts
        groups = {ruling: [v for v in mice if v.ruling == ruling] for ruling in _MICE}
        groups = {ruling: alike for ruling, alike in groups.items() if alike}
        effect = "fx_caught" if "captured" in groups else "fx_escape" if "escaped" in groups else ""
        words: list[Word] = [effect or "fx_oops"]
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
        if not (cat.ruling == "trapped" or (cat.ruling == "missed" and effect == "fx_escape")):
            words += [word for word in _CAT[cat.ruling] if word != "fx_oops"]
        return Line(joined(*self.verdicts(verdicts, throw)).text, tuple(words))

    def small_talk(
        self, throw: Throw, scores: Mapping[str, int], seating: Mapping[str, str]
    ) -> list[Line]:
        talk = [line("so_close")] * any(is_photo_finish(v, self._setup) for v in throw.verdicts)
        if (cats := throw.verdicts[-1].ruling) in ("trapped", "missed") and throw.landing:
            talk.append(line(self._one_of(f"cat_{cats}")))
        best = max((scores[player] for player in seating.values()), default=0)
        leaders = [(player, seat) for seat, player in seating.items() if scores[player] == best]
        if len(leaders) == 1 and self._last.get("leader") != leaders[0][0]:
            self._last["leader"] = leaders[0][0]
            talk.append(self.to(*leaders[0], "leads"))
        return [*talk, line("back_you_come")]

    def retires(self, player: str, seat: str) -> Line:
        text = f"{self.label(player, seat)} has no points left, and is out."
        return Line(text, (self._name(player, seat), "is_out"))

    def changes(self, seating: Mapping[str, str], new_seats: Mapping[str, str]) -> Iterator[Line]:
        """Tell each player in `new_seats` where to go, if it is not where they sit now."""
        moves = [(p, seat) for seat, p in seating.items() if new_seats.get(p, seat) != seat]
        for player, seat in sorted(moves, key=lambda move: new_seats[move[0]] != CAT):
            yield self._go_to(player, seat, new_seats[player])

    def scores(self, scores: Mapping[str, int], seating: Mapping[str, str]) -> Line:
        rows = [(player, seat, scores[player]) for seat, player in seating.items()]
        text = ", ".join(f"{self.label(p, seat)} {score}" for p, seat, score in rows)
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

    def _go_to(self, player: str, seat: str, new: str) -> Line:
        if new == CAT:
            return self.to(player, seat, "new_cat")
        text, words = self.to(player, seat, "your_mouse")
        return Line(f"{text} {new}.", (*words, new))

    def _brief(self, verdict: Verdict) -> str:
        if verdict.ruling == "false_start" and verdict.waited and verdict.call == 1:
            return "before_bell"
        return self._one_of(_MICE[verdict.ruling][1])

    def _one_of(self, key: str) -> str:
        """Any way of saying it but the last."""
        ways = [way for way in _WAYS.get(key, ()) if way != self._last.get(key)] or [key]
        self._last[key] = self._random.choice(ways)
        return self._last[key]

    def _in_full(self, player: str, seat: str) -> str:
        who = self.label(player, seat)
        moved = seat != player and who == seat.title()
        return f"{who} (who began as {player.title()})" if moved else who

    def _names(self, verdicts: Sequence[Verdict]) -> Iterable[Word]:
        return dict.fromkeys(self._name(verdict.player, verdict.seat) for verdict in verdicts)

    def _name(self, player: str, seat: str) -> Word:
        return self._aloud(self._setup.names.get(player) or self._setup.nickname(player), seat)

    def _aloud(self, name: str | None, seat: str) -> Word:
        known = self._context.family.get(name) if name else None
        if name in _NICKNAME_CLIPS and not (known and known.say):
            return _NICKNAME_CLIPS[name]
        return Name(name, seat, known.say if known else "")
