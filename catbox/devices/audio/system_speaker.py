"""The voice through the system's own player, for a laptop with no ALSA.

A player does not say when its sound begins, so a call is dated by a guess.
"""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from catbox.core.cues import Cue
from catbox.core.items import Items
from catbox.core.language import _
from catbox.core.time import MS, SECOND
from catbox.devices.audio.samples import Samples, at_volume, length_of, pause, to_wav
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.speech_output import WATCH, SpeechOutput, Utterance

PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
START_UP = 80 * MS
OVERDUE = 3 * SECOND
LOOK_AGAIN = 10 * SECOND


class Playing(NamedTuple):
    process: subprocess.Popen[bytes]
    started: int
    what: Utterance


class SystemSpeaker(SpeechOutput):
    def __init__(
        self, settings: SoundSettings, data: Path | None = None, items: Items | None = None
    ) -> None:
        super().__init__(settings, data, items)
        self._command: list[str] = []
        self._playing: Playing | None = None
        self._folder: TemporaryDirectory[str] | None = None

    def open(self, tell: Callable[[Cue], None]) -> None:
        super().open(tell)
        self._looked: int | None = None

    def tick(self, now: int) -> int | None:
        if self._playing:
            self._watch(self._playing, now)
        if not self.working:
            # Looking starts programs, so it is done only when there was something to say.
            if self._looked is None or (self._waiting and now - self._looked > LOOK_AGAIN):
                self._looked = now
                self._find_player()
                return now  # looking took time, which the next tick will know
            self._forget_waiting()
            return None
        if self._call_is_waiting():
            self._fall_silent(now)
        if not self._playing and (utterance := self._next(now)):
            samples = at_volume(utterance.samples, self._volume)
            self._playing = Playing(self._start(self._command, samples), now, utterance)
        return now + WATCH if self._playing or self._waiting else None

    def close(self) -> None:
        self.working = False
        self._forget_waiting()
        if self._playing:
            self._fail(self._playing.what.receipt)
        self._fall_silent(0)
        if self._folder:
            self._folder.cleanup()
            self._folder = None

    def _fall_silent(self, now: int) -> None:
        if playing := self._playing:
            self._stop(playing)
            self._give_up(playing.what.receipt)

    def _watch(self, playing: Playing, now: int) -> None:
        _made, receipt, is_call, *_rest = playing.what
        status = playing.process.poll()
        heard = playing.started + START_UP + self._latency
        due = heard + length_of(len(playing.what.samples))
        if status or (status is None and now > due + OVERDUE):
            self._fail(receipt)
            self._fall_silent(now)
            player = Path(self._command[0]).name
            self._out_of_order(_("{program} has failed. Check the speaker.", program=player))
        elif not is_call or now >= heard:
            if is_call or status == 0:
                receipt.sign(heard if is_call else now)
            if status == 0:
                self._stop(playing)

    def _stop(self, playing: Playing) -> None:
        self._playing = None
        _end(playing.process)
        if self._folder:  # the words may have held a name
            Path(self._folder.name, "words.wav").unlink(missing_ok=True)

    def _find_player(self) -> None:
        for command in self._commands():
            try:
                trial = self._start(command, pause(20))
            except OSError:
                continue
            try:
                if trial.wait(OVERDUE / SECOND) == 0:
                    self._command = command
                    self._use(Path(command[0]).name, may_be_late=True)
                    self._in_order()
                    return
            except subprocess.TimeoutExpired:
                _end(trial)
        self._out_of_order(_("There is no sound. Plug a speaker in."))

    def _commands(self) -> Iterator[list[str]]:
        device = self._settings.device
        for path in filter(None, map(shutil.which, ("aplay",) if device else PLAYERS)):
            yield [path, f"--device={device}"] if device else [path]

    def _start(self, command: list[str], samples: Samples) -> subprocess.Popen[bytes]:
        self._folder = self._folder or TemporaryDirectory(prefix="catbox-")
        file = Path(self._folder.name, "words.wav")
        file.write_bytes(to_wav(samples))
        nowhere = subprocess.DEVNULL
        return subprocess.Popen([*command, file], stdin=nowhere, stdout=nowhere, stderr=nowhere)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
