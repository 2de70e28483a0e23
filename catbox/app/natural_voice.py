"""Runs `catbox voice` beside the box, in a process of its own that gives way to the game."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from catbox.app.cli.voice import usual_voice, wanted_clips
from catbox.core.cues import Rerecorded
from catbox.core.errors import Refusal, install_hint
from catbox.core.interfaces import Output
from catbox.core.language import N_, _, current
from catbox.devices.audio.voice import Rendered
from catbox.runtime import systemd
from catbox.runtime.loop import Box

COMMAND = (sys.executable, "-m", "catbox", "voice")
AWAKE_EVERY = 10  # seconds between reminders that the box is not idle

_log = logging.getLogger(__name__)


class VoiceJob(Output):
    """Runs `catbox voice` and follows its progress. It is an output so that the box closes it."""

    name = "natural voice"

    def __init__(self, box: Box, data: Path) -> None:
        self._box, self._data = box, data
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._progress: Callable[[], float] = float
        self._problem = ""

    def view(self) -> dict[str, object]:
        return {
            "progress": self._progress() if self._process else None,
            "in_use": Rendered.in_use(self._data, current()) is not None,
            "problem": self._problem and _(self._problem),
        }

    def start(self) -> None:
        if not find_spec("piper"):
            from catbox.app.doctor.findings import MAKE_CARD, RUN
            from catbox.app.doctor.libraries import MISSING

            cure = MAKE_CARD if systemd.can_power_off() else RUN
            words = _(MISSING, library="piper-tts"), _(cure, command=install_hint("voice"))
            raise Refusal(" ".join(words))
        language, name, total = current(), usual_voice(), len(wanted_clips())
        folder = Rendered(self._data, language, name).folder
        with self._lock:
            if self._process:
                return
            self._progress = lambda: min(1, len([*folder.glob("*.wav")]) / total)
            self._problem = ""
            self._process = process = subprocess.Popen(
                [*COMMAND, language, "--data", self._data],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
            )
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
            threading.Thread(None, self._follow, self.name, (process,), daemon=True).start()

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()

    def _follow(self, process: "subprocess.Popen[str]") -> None:
        while True:
            self._box.touched_at = self._box.now  # or else it would switch itself off
            try:
                errors = process.communicate(timeout=AWAKE_EVERY)[1]
                break
            except subprocess.TimeoutExpired:
                continue
        with self._lock:
            if self._process is not process:  # it was stopped
                return
            if process.returncode:
                _log.warning("No natural voice (%d): %s", process.returncode, errors[-400:].strip())
                self._problem = (
                    N_("The voice could not be finished. Try again: it carries on where it was.")
                    if self._progress()
                    else N_("The voice could not be fetched. Is the box on the internet?")
                )
            else:
                self._box.tell(Rerecorded())
            self._process = None
