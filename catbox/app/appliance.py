"""What the installed box does because it has no screen and no switch."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from catbox import locales
from catbox.core.cues import Notice, Say
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import ENGLISH, current
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import box_line
from catbox.runtime import systemd
from catbox.runtime.loop import Box
from catbox.settings.model import Settings
from catbox.settings.reading import load_settings

MINUTE = 60 * SECOND
WARNING = MINUTE
LONGEST_GOODBYE = 6 * SECOND
BETWEEN_COMPLAINTS = 5 * MINUTE


class IdleSwitch(Output):
    """Switches the box off when it has been left alone. Must run inline: it reads the box."""

    name = "idle switch"

    def __init__(
        self,
        box: Box,
        settings: systemd.PowerSettings,
        logged_in: Callable[[], bool] = systemd.anyone_logged_in,
    ) -> None:
        self._box, self._logged_in = box, logged_in
        self._patience = settings.off_after_minutes * MINUTE
        self._warning = min(WARNING, self._patience // 2)
        self._excused_at = box.now  # the count also starts again from here
        self._warned_at: int | None = None
        self._goodbye: Receipt | None = None

    def tick(self, now: int) -> int | None:
        if not self._patience:
            return None
        used_at = max(self._box.touched_at, self._excused_at)
        if now < (warn_at := used_at + self._patience - self._warning):
            self._warned_at = self._goodbye = None
            return warn_at
        if self._logged_in():  # somebody may be building it, or using the Pi for something else
            self._excused_at = now
            return now
        if self._warned_at is None:
            self._warned_at = now
            self._say("box_sleepy")
        if now < (off_at := self._warned_at + self._warning):
            return off_at
        goodbye = self._goodbye = self._goodbye or self._say("box_goodbye")
        if goodbye.promised and not goodbye.settled and now < goodbye.issued + LONGEST_GOODBYE:
            return now + SECOND // 4
        self._excused_at = now
        try:
            systemd.power_off()
        except Refusal as refusal:
            self._box.cue(Notice(str(refusal)))
        return now

    def _say(self, key: str) -> Receipt:
        receipt = self._box.receipt()
        self._box.cue(Say(*box_line(key), receipt))
        return receipt


@contextmanager
def telling_of_failure(config: Path | None) -> Iterator[None]:
    """If the service fails before it is ready, say so by light and sound as well as in the log.

    systemd tries again every few seconds. The first failure passes in silence, since a device may
    only be late, and the complaint is repeated no more than every few minutes.
    """
    note = systemd.start_note()
    has_failed = note is not None and note.exists()
    if note:
        with suppress(OSError):
            note.touch()
    try:
        yield
    except Exception:
        if note and has_failed and note.exists():
            _complain(config, note)
        raise


def _complain(config: Path | None, note: Path) -> None:
    from catbox.devices.audio.best_speaker import say_now
    from catbox.devices.die.led_die import show_trouble

    try:
        settings, line = load_settings(config), "box_cannot_start"
    except Refusal:
        # The parents' own limit is in the file that cannot be read.
        settings, line = Settings(sound=SoundSettings(volume=60)), "box_bad_settings"
    with suppress(Refusal, OSError):
        show_trouble(settings.die)
    with suppress(Refusal, OSError):
        if time.monotonic_ns() >= int(note.read_text() or 0):
            if current() == ENGLISH:  # or else the box got as far as recalling its language
                locales.speak(settings.language)
            say_now(settings.sound, ("fx_oops", *box_line(line).words))
            note.write_text(str(time.monotonic_ns() + BETWEEN_COMPLAINTS))
