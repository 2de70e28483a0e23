"""One throw as the players meet it: the die, the chant, and numbers until "One"."""

from random import Random

from catbox.core.cues import Called, Calling, Die, Flash, Listen, Notice, Say, Tumble
from catbox.core.inputs import CAT, COLOURS
from catbox.core.language import _
from catbox.core.lines import Line, joined
from catbox.core.receipt import Receipt
from catbox.core.script import Script, Wait, rest, signature
from catbox.core.time import MS, SECOND, from_ms, to_ms
from catbox.devices.audio.vocabulary import hours_to_call
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.levels import pounce
from catbox.games.kitty.rules.settings import Pace, Setup
from catbox.games.kitty.speech import Speech
from catbox.games.kitty.text import line

DIE_PATIENCE = 300 * MS  # after this, the other outputs have shown the colour
VOICE_PATIENCE = 3 * SECOND
MICROPHONE_PATIENCE = 20 * SECOND  # the first time, a model has to load
MOST_UNHEARD = 3


def _strikes() -> Line:
    return Line(_("The clock strikes..."), ("strikes",))


class Suspense:
    """The random choices. None of them may foretell "One"."""

    def __init__(self, pace: Pace, seed: int | str) -> None:
        self._pace = pace
        self._random = Random(seed)
        self._patter = Random(f"{seed}/patter")  # apart, so that words can depend on no number

    def colour(self) -> str:
        return self._random.choice(COLOURS)

    def number(self) -> int:
        """The next call. "One" has the same chance every time, so counting tells nothing."""
        return 1 if self._random.random() < self.chance_of_one() else self.other_number()

    def chance_of_one(self) -> float:
        return self._pace.chance_of_one

    def other_number(self) -> int:
        return self._random.choice(hours_to_call()[1:])

    def pause(self) -> int:
        """The wait before a call. It is mostly exponential, so it says little of what is left."""
        return round(self._pace.pause * (0.4 + 0.6 * min(self._random.expovariate(1), 5)))

    def wait_for_the_bell(self, setup: Setup, playing: list[str]) -> int:
        """The bell's delay. It varies, or the big players would time it from the word."""
        if not setup.evens_out(playing):
            return 0
        lags = [setup.handicaps[player].lag_ms for player in playing if setup.goes_on_one(player)]
        return round(max(lags) * self._patter.uniform(0.7, 1.3)) * MS

    def now_and_then(self) -> bool:
        return self._patter.random() < 0.15


class Caller:
    """Rolls the die and calls the numbers of each throw."""

    def __init__(
        self, live: LiveGame, state: ViewState, speech: Speech, suspense: Suspense
    ) -> None:
        self.faults_told = 0
        self._live, self._state, self._speech, self._suspense = live, state, speech, suspense
        self._context, self._setup = state.context, live.timeline.setup
        self._pace = self._setup.pace
        self._last_call: Receipt | None = None
        self._last_cat: str | None = None
        self._picked: int | None = None
        self._pick_taken = False
        self._unheard = 0  # throws in a row
        self._told_deaf = False

    def pick(self, number: int | None, call: int | None = None) -> bool:
        """The Cat's choice. None leaves it to the box, but rules out "One"."""
        if call is not None and (call != self._state.call_number or self._pick_taken):
            return False
        self._picked = number if number in hours_to_call() else self._suspense.other_number()
        return True

    def tumble(self) -> Script[None]:
        context = self._context
        self._heed_the_voice()
        self._picked, self._last_call, self.faults_told = None, None, 0
        self._ask_afresh()
        if self._caller == "voice":
            yield from self._open_the_microphone()
        self._state.prompt = _("The die is rolling...")
        context.cue(Tumble())
        rattle = "fx_roll" if self._pace.brisk else "fx_tumble"
        context.cue(Say("", (rattle,), receipt := context.receipt(), aside=True))
        yield from rest(context, self._pace.tumble)
        if receipt.maybe_late and self._caller != "voice" and not self._state.warned_of_lag:
            self._state.warned_of_lag = True
            yield from self._state.say(line("late_speaker"))

    def call(self) -> Script[None]:
        """Show the die, then call numbers until "One", or until one is not heard."""
        new_cat, self._last_cat = self._cat != self._last_cat, self._cat
        frozen = yield from self._roll()
        if self._caller == "voice":
            uneven = self._setup.evens_out(self._state.playing.values())
            rules = ["cat_calls", "hands_on_heads"] if uneven else ["cat_calls"]
            yield from self._state.say(joined(frozen, line(*rules)) if new_cat else frozen)
            self._state.listening = True
            yield Wait()
        lead_in = self._lead_in(chant=new_cat, strikes=True)
        if self._pace.brisk:  # in one breath
            lead_in = [joined(frozen, *lead_in)._replace(text=frozen.text)]
        else:
            yield from self._state.say(frozen)
        aside = not self._pace.brisk
        while True:
            number = yield from self._build_up(lead_in, aside)
            receipt, wait = yield from self._call(number)
            self._last_call = receipt
            self._live.depend_on(receipt)
            if number != 1 and not receipt.failed:
                yield from rest(self._context, self._pace.gap + wait)
            if number == 1 and not receipt.failed and self._level:
                yield Wait(deadline=self._signed(receipt) + pounce(self._level))
                self._state.pounced = True
                self._context.cue(Flash())
            if number == 1 or receipt.failed:
                yield Wait()
            self._ask_afresh()
            still_away = yield from self._tell_faults()
            lead_in, aside = self._lead_in(chant=False, strikes=still_away), True

    def fall_silent(self) -> None:
        """Stop listening for the Cat, once the throw is over or cut short."""
        if self._setup.rules.caller == "voice":
            self._state.listening = False
            self._context.cue(Listen(False, self._context.receipt()))

    @property
    def _cat(self) -> str:
        return self._state.seating[CAT]

    @property
    def _level(self) -> int:
        return self._live.timeline.card.standing.level

    @property
    def _caller(self) -> str:
        return "box" if self._cat in self._live.heading.bots else self._setup.rules.caller

    def _ask_afresh(self) -> None:
        self._state.call_number += 1
        self._pick_taken = False

    def _heed_the_voice(self) -> None:
        """Count the throws that the voice failed in. After a few, one is played without it."""
        failed = self._last_call and self._last_call.failed
        self._unheard = self._unheard + 1 if failed else 0
        if self._unheard == MOST_UNHEARD:
            self._context.cue(
                Notice(_("The voice keeps failing, so this throw's numbers are shown."))
            )

    def _open_the_microphone(self) -> Script[None]:
        receipt = self._context.receipt()
        self._context.cue(Listen(True, receipt, cat=self._setup.people.get(self._cat, self._cat)))
        yield from signature(self._context, receipt, MICROPHONE_PATIENCE)
        if receipt.at is None and not self._told_deaf:
            self._told_deaf = True
            yield from self._state.say(line("cannot_hear"))

    def _roll(self) -> Script[Line]:
        context, state = self._context, self._state
        colour, receipt = self._suspense.colour(), context.receipt()
        state.die = colour
        context.cue(Die(colour, receipt))
        yield from self._when(receipt, DIE_PATIENCE)
        self._live.add(Roll(self._signed(receipt) - self._live.origin, colour))
        self._live.report("roll", die=colour, cat=self._cat, frozen=state.playing.get(colour))
        return self._speech.die(colour, state.playing)

    def _lead_in(self, *, chant: bool, strikes: bool) -> list[Line]:
        """The words before a number, chosen before it is. At a brisk pace, most have none."""
        gentle, chance = not self._pace.brisk, self._suspense.now_and_then
        chant = self._pace.chant and (gentle or chant or (strikes and chance()))
        strikes = self._caller == "box" and (gentle or strikes or chance())
        return [*([line("chant")] if chant else []), *([_strikes()] if strikes else [])]

    def _build_up(self, lead_in: list[Line], aside: bool) -> Script[int]:
        self._state.call = None
        for words in lead_in:
            yield from self._state.say(words, aside=aside)
        picked = None
        if self._caller == "cat":
            picked = yield from self._cats_pick()
            yield from self._state.say(_strikes(), aside=True)
        yield from rest(self._context, self._suspense.pause())
        return picked or self._suspense.number()

    def _cats_pick(self) -> Script[int]:
        self._state.picking = True
        while self._picked is None:
            yield Wait(lambda: self._picked, self._context.now + from_ms(self._pace.patience_ms))
            if self._picked is None:
                yield from self._state.say(line("pick"))
        picked, self._picked = self._picked, None
        self._state.picking, self._pick_taken = False, True
        return picked

    def _call(self, number: int) -> Script[tuple[Receipt, int]]:
        """Returns the word's receipt, and how long after it the bell rang."""
        context, receipt = self._context, self._context.receipt()
        wait = self._suspense.wait_for_the_bell(self._setup, list(self._state.playing.values()))
        after, sound = wait, "fx_bell"
        if number == 1 and self._level:  # laid into the same samples, so that it is on time
            after, sound = pounce(self._level), "fx_bowl"
        if self._unheard < MOST_UNHEARD:
            context.cue(Calling(number, receipt, to_ms(after), sound))
        yield from self._when(receipt, VOICE_PATIENCE)
        if not receipt.promised:
            wait = 0  # a number that is only shown has no bell
        elif receipt.at is None:
            receipt.fail()
        if not receipt.failed:
            at = self._signed(receipt)
            self._live.add(Call(at - self._live.origin, number, wait, receipt.maybe_late))
            self._state.call = number
            context.cue(Called(number, at, spoken=receipt.promised, bell=wait))
            self._live.report("call", number=number)
        return receipt, wait

    def _tell_faults(self) -> Script[bool]:
        """Tell of faults between numbers, so that no sudden sound startles the other mice.

        Returns whether a mouse is still away, and needs time to come back and be armed.
        """
        throw = self._live.timeline.open_throw
        faults = throw.faults[self.faults_told :] if throw else []
        for fault in faults:
            self.faults_told += 1
            is_back = self._live.timeline.reading(fault.seat).showing
            yield from self._state.say(self._speech.fault(fault, is_back=is_back))
        return any(not self._live.timeline.reading(fault.seat).on for fault in faults)

    def _when(self, receipt: Receipt, patience: int) -> Script[None]:
        """Wait to hear when a cue reached the players. Nothing later is judged meanwhile."""
        self._live.awaiting = receipt.issued
        try:
            yield from signature(self._context, receipt, patience)
        finally:
            self._live.awaiting = None

    def _signed(self, receipt: Receipt) -> int:
        return receipt.issued if receipt.at is None else max(receipt.at, receipt.issued)
