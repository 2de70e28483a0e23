"""The die as an output: it tumbles, settles, and signs for the moment the roll was shown."""

import time
from collections.abc import Callable

from catbox.core.cues import Called, Cue, Die, Flash, Notice, Slots, Tumble
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.receipt import Receipt
from catbox.devices.die.limits import Flashes, Levels, capped
from catbox.devices.die.picture import ORANGE, Picture, pixel_count
from catbox.devices.die.settings import DieSettings
from catbox.devices.die.strips import Strip, open_strip


def show_trouble(settings: DieSettings) -> None:
    """Turn every pixel orange. They stay so, with no program running, until the box starts."""
    if settings.is_wanted:
        strip = open_strip(settings)
        try:
            strip.show(capped([ORANGE] * pixel_count(settings), settings))
        finally:
            strip.release()


class LedDie(Output):
    name = "die"
    hears = (Tumble, Die, Slots, Called, Flash)

    def __init__(
        self, settings: DieSettings, stopwatch: Callable[[], int] = time.monotonic_ns
    ) -> None:
        self._settings = settings
        self._stopwatch = stopwatch  # times the write, however long the bus takes
        self._picture = Picture(settings)
        self._flashes = Flashes()
        self._strip: Strip | None = None
        self._dark: list[Levels] = [(0, 0, 0)] * pixel_count(settings)
        self._shown = self._dark
        self._roll: Receipt | None = None  # of a roll that has yet to be shown
        self._urgent = False
        self._tell: Callable[[Cue], None] = lambda cue: None
        self._complaint = ""

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell
        try:
            self._strip, self._shown = open_strip(self._settings), self._dark
        except Refusal as refusal:
            if str(refusal) != self._complaint:
                self._complaint = str(refusal)
                tell(Notice(self._complaint))

    def will_sign(self, cue: Cue) -> bool:
        return isinstance(cue, Die) and self._strip is not None

    def show(self, cue: Cue, now: int) -> None:
        self._picture.hear(cue, now)
        self._urgent |= isinstance(cue, Flash) or (isinstance(cue, Called) and not cue.spoken)
        if isinstance(cue, Tumble | Die):
            self._give_up_roll()
        if isinstance(cue, Die) and self._strip:
            self._roll = cue.receipt
        # Each throw is another chance, but rpi_ws281x is not safe to start again after a failure.
        if isinstance(cue, Tumble) and not self._strip and self._settings.driver != "classic":
            self.open(self._tell)

    def tick(self, now: int) -> int | None:
        if not self._strip:
            return None
        began = self._stopwatch()
        frame = self._picture.paint(now)
        levels = capped(frame.lights, self._settings)
        if levels != self._shown:
            if (allowed := self._flashes.allowed_from(now, urgent=self._urgent)) > now:
                return allowed
            self._strip.show(levels)
            self._shown = levels
            now += self._stopwatch() - began
            self._flashes.note(now)
        if self._roll:
            self._roll.sign(now)
        self._roll, self._urgent = None, False
        return frame.until

    def close(self) -> None:
        self._give_up_roll()
        self._picture = Picture(self._settings)  # rolls may go by unheard before it opens again
        strip, self._strip = self._strip, None
        if strip:
            try:
                strip.show(self._dark)
            except OSError:
                pass  # the bus has gone, and nothing else can reach the pixels
            finally:
                strip.release()

    def _give_up_roll(self) -> None:
        if self._roll:
            self._roll.fail()
        self._roll = None
