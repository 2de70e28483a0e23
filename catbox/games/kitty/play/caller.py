"""One throw as the players meet it: the die, the chant, and numbers until "One"."""

from random import Random

from catbox.core.cues import Called, Calling, Die, Notice, Say, Tumble
from catbox.core.inputs import CAT, COLOURS
from catbox.core.receipt import Receipt
from catbox.core.script import Line, Script, Wait, rest, signature
from catbox.core.time import MS, SECOND, from_ms
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.settings import Pace
from catbox.games.kitty.text import Speech, line


class Suspense:
    """The random choices. None of them may foretell "One"."""

    def __init__(self, pace: Pace, seed: int | str) -> None:
        self._pace = pace
        self._random = Random(seed)

    def colour(self) -> str:
        return self._random.choice(COLOURS)

    def number(self) -> int:
        """The same chance every time and no upper limit, so counting the calls tells nothing."""
        return 1 if self._random.random() < self._pace.chance_of_one else self.other_number()

    def other_number(self) -> int:
        return self._random.randint(2, 12)

    def pause(self) -> int:
        """Mostly exponential: having waited a while says little about how long is left."""
        mean = self._pace.pause_ms
        return from_ms(mean * (0.4 + 0.6 * min(self._random.expovariate(1), 5)))


DIE_PATIENCE = 300 * MS  # after this, the other outputs have shown the colour
VOICE_PATIENCE = 3 * SECOND
MOST_UNHEARD = 3


class Caller:
    def __init__(self, live: LiveGame, state: ViewState, suspense: Suspense) -> None:
        self.faults_told = 0
        self._last_call: Receipt | None = None
        self._live, self._state, self._suspense = live, state, suspense
        self._context, self._setup = state.context, live.timeline.setup
        self._speech = Speech(self._setup)
        self._picked: int | None = None
        self._unheard = 0  # throws in a row

    def pick(self, number: int | None) -> None:
        """The Cat's choice. None leaves it to the box, but rules out "One"."""
        self._picked = number or self._suspense.other_number()

    def tumble(self) -> Script[None]:
        context = self._context
        self._heed_the_voice()
        self._picked, self._last_call, self.faults_told = None, None, 0
        self._state.prompt = "The die is rolling..."
        context.cue(Tumble())
        context.cue(Say("", ("fx_tumble",), context.receipt(), aside=True))
        yield from rest(context, from_ms(self._setup.pace.tumble_ms))

    def call(self) -> Script[None]:
        """Show the die, then call numbers until "One", or until one is not heard."""
        yield from self._roll()
        while True:
            number = yield from self._lead_in()
            receipt = self._last_call = yield from self._call(number)
            self._live.depend_on(receipt)
            if number != 1 and not receipt.failed:
                yield from rest(self._context, from_ms(self._setup.pace.gap_ms))
            if number == 1 or receipt.failed:
                yield Wait()
            yield from self._tell_faults()

    def _heed_the_voice(self) -> None:
        """A voice that fails throw after throw must not stop the game: play one without it."""
        failed = self._last_call and self._last_call.failed
        self._unheard = self._unheard + 1 if failed else 0
        if self._unheard == MOST_UNHEARD:
            self._context.cue(Notice("The voice keeps failing, so this throw's numbers are shown."))

    def _roll(self) -> Script[None]:
        context, state = self._context, self._state
        colour, receipt = self._suspense.colour(), context.receipt()
        state.die = colour
        context.cue(Die(colour, receipt))
        yield from self._when(receipt, DIE_PATIENCE)
        self._live.add(Roll(self._signed(receipt) - self._live.origin, colour))
        playing = {seat: player for seat, player in state.seating.items() if state.scores[player]}
        yield from state.say(self._speech.die(colour, playing))

    def _lead_in(self) -> Script[int]:
        """All that comes before a number. It is the same whichever number follows."""
        state = self._state
        state.call = None
        if self._setup.pace.chant:
            yield from state.say(line("chant"), aside=True)
        a_person = state.seating[CAT] not in self._live.writer.heading.bots
        cat_picks = a_person and self._setup.rules.caller == "cat"
        picked = (yield from self._cats_pick()) if cat_picks else None
        yield from state.say(Line("The clock strikes...", ("strikes",)), aside=True)
        yield from rest(self._context, self._suspense.pause())
        return picked or self._suspense.number()

    def _cats_pick(self) -> Script[int]:
        self._state.picking = True
        while self._picked is None:
            patience = from_ms(self._setup.pace.patience_ms)
            yield Wait(lambda: self._picked, self._context.now + patience)
            if self._picked is None:
                yield from self._state.say(line("pick"))
        picked, self._picked, self._state.picking = self._picked, None, False
        return picked

    def _call(self, number: int) -> Script[Receipt]:
        context, receipt = self._context, self._context.receipt()
        if self._unheard < MOST_UNHEARD:
            context.cue(Calling(number, receipt))
        yield from self._when(receipt, VOICE_PATIENCE)
        if receipt.promised and receipt.at is None:
            receipt.fail()
        if not receipt.failed:
            at = self._signed(receipt)
            self._live.add(Call(at - self._live.origin, number))
            self._state.call = number
            context.cue(Called(number, at, spoken=receipt.promised))
        return receipt

    def _tell_faults(self) -> Script[None]:
        """Between numbers, so that no sudden sound startles the other mice."""
        throw = self._live.timeline.open_throw
        for fault in throw.faults[self.faults_told :] if throw else ():
            (told,) = self._speech.verdicts([fault], None)
            self.faults_told += 1
            yield from self._state.say(Line(told.text, (*told.words, "put_back")))

    def _when(self, receipt: Receipt, patience: int) -> Script[None]:
        """Wait to hear when a cue reached the players. Nothing later is judged meanwhile."""
        self._live.awaiting = receipt.issued
        try:
            yield from signature(self._context, receipt, patience)
        finally:
            self._live.awaiting = None

    def _signed(self, receipt: Receipt) -> int:
        return receipt.issued if receipt.at is None else max(receipt.at, receipt.issued)
