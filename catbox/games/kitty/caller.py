"""One throw as the players meet it: the die, the chant, and numbers until "One"."""

from catbox.core.cues import Called, Calling, Die, Notice, Say, Tumble
from catbox.core.mat import BOWL, CAT
from catbox.core.receipt import Receipt
from catbox.core.time import MS, SECOND, from_ms
from catbox.games.kitty.events import Call, Roll, Void
from catbox.games.kitty.show import Show
from catbox.games.kitty.sitting import Sitting
from catbox.games.kitty.speech import Speech, line
from catbox.games.kitty.suspense import Suspense
from catbox.games.script import Line, Script, Wait, rest, signature

DIE_PATIENCE = 300 * MS  # after this, the other outputs have shown the colour
VOICE_PATIENCE = 3 * SECOND
MOST_UNHEARD = 3


class Caller:
    def __init__(self, sitting: Sitting, show: Show, suspense: Suspense) -> None:
        self.faults_told = 0
        self.last_call: Receipt | None = None
        self._sitting, self._show, self._suspense = sitting, show, suspense
        self._stage, self._setup = show.stage, sitting.judge.setup
        self._speech = Speech(self._setup)
        self._picked: int | None = None
        self._unheard = 0  # throws in a row

    def pick(self, number: int | None) -> None:
        """The Cat's choice. None leaves it to the box, but rules out "One"."""
        self._picked = number or self._suspense.other_number()

    def throw(self) -> Script[None]:
        """Once the die is shown this never ends by itself: the judge's news cuts it short."""
        self._heed_the_voice()
        self._picked, self.last_call, self.faults_told = None, None, 0
        yield from self._tumble()
        if self._sitting.judge.referee.slots[BOWL].on:
            return
        yield from self._roll()
        while True:
            number = yield from self._lead_in()
            receipt = self.last_call = yield from self._call(number)
            gap = self._stage.now + from_ms(self._setup.pace.gap_ms)
            yield from self._unless_cut_off(receipt, None if number == 1 else gap)
            yield from self._tell_faults()

    def _heed_the_voice(self) -> None:
        """A voice that fails throw after throw must not stop the game: play one without it."""
        failed = self.last_call and self.last_call.failed
        self._unheard = self._unheard + 1 if failed else 0
        if self._unheard == MOST_UNHEARD:
            self._stage.cue(Notice("The voice keeps failing, so this throw's numbers are shown."))

    def _tumble(self) -> Script[None]:
        stage = self._stage
        self._show.enter("roll", "The die is rolling...")
        stage.cue(Tumble())
        stage.cue(Say("", ("fx_tumble",), stage.receipt(), aside=True))
        yield from rest(stage, from_ms(self._setup.pace.tumble_ms))

    def _roll(self) -> Script[None]:
        stage, show = self._stage, self._show
        colour, receipt = self._suspense.colour(), stage.receipt()
        show.enter("call")
        show.die = colour
        stage.cue(Die(colour, receipt))
        yield from self._when(receipt, DIE_PATIENCE)
        self._sitting.add(Roll(self._signed(receipt) - self._sitting.origin, colour))
        playing = {seat: player for seat, player in show.seating.items() if show.scores[player]}
        yield from show.say(self._speech.die(colour, playing))

    def _lead_in(self) -> Script[int]:
        """All that comes before a number. It is the same whichever number follows."""
        show = self._show
        show.call = None
        if self._setup.pace.chant:
            yield from show.say(line("chant"), aside=True)
        a_person = show.seating[CAT] not in self._sitting.diary.heading.bots
        cat_picks = a_person and self._setup.rules.caller == "cat"
        picked = (yield from self._cats_pick()) if cat_picks else None
        yield from show.say(Line("The clock strikes...", ("strikes",)), aside=True)
        yield from rest(self._stage, self._suspense.pause())
        return picked or self._suspense.number()

    def _cats_pick(self) -> Script[int]:
        self._show.picking = True
        while self._picked is None:
            patience = from_ms(self._setup.pace.patience_ms)
            yield Wait(lambda: self._picked, self._stage.now + patience)
            if self._picked is None:
                yield from self._show.say(line("pick"))
        picked, self._picked, self._show.picking = self._picked, None, False
        return picked

    def _call(self, number: int) -> Script[Receipt]:
        stage, receipt = self._stage, self._stage.receipt()
        if self._unheard < MOST_UNHEARD:
            stage.cue(Calling(number, receipt))
        yield from self._when(receipt, VOICE_PATIENCE)
        if receipt.promised and receipt.at is None:
            receipt.fail()
        if not receipt.failed:
            at = self._signed(receipt)
            self._sitting.add(Call(at - self._sitting.origin, number))
            self._show.call = number
            stage.cue(Called(number, at, spoken=receipt.promised))
        return receipt

    def _unless_cut_off(self, receipt: Receipt, deadline: int | None) -> Script[None]:
        yield Wait(lambda: receipt.failed, deadline)
        if receipt.failed:
            self._sitting.add(Void(self._sitting.now, "unheard"))
            yield Wait()

    def _tell_faults(self) -> Script[None]:
        """Between numbers, so that no sudden sound startles the other mice."""
        throw = self._sitting.judge.referee.throw
        for fault in throw.faults[self.faults_told :] if throw else ():
            (told,) = self._speech.verdicts([fault], None)
            self.faults_told += 1
            yield from self._show.say(Line(told.text, (*told.words, "put_back")))

    def _when(self, receipt: Receipt, patience: int) -> Script[None]:
        """Wait to hear when a cue reached the players. Nothing later is judged meanwhile."""
        self._sitting.awaiting = receipt.issued
        try:
            yield from signature(self._stage, receipt, patience)
        finally:
            self._sitting.awaiting = None

    def _signed(self, receipt: Receipt) -> int:
        return receipt.issued if receipt.at is None else max(receipt.at, receipt.issued)
