"""The natural voice that `catbox voice` has rendered for a language, in the data folder.

A clip's file is named after its words, so one whose words have changed is simply not found.
"""

import shutil
import wave
from contextlib import suppress
from pathlib import Path

from catbox.devices.audio.samples import Samples
from catbox.devices.audio.wav import from_clip, to_wav
from catbox.runtime.disk import write_durably

VOICES = "voices"
FINISHED = "finished"  # the file that marks the voice in use
NUMBERS = range(301)  # that are rendered whole, outside English


class Rendered:
    """The clips of one Piper voice for one language."""

    def __init__(self, data: Path, language: str, name: str) -> None:
        self.folder = data / VOICES / language / name

    def clip(self, words: str, is_call: bool) -> Samples | None:
        with suppress(OSError, EOFError, RuntimeError, ValueError, wave.Error):
            return from_clip(self._path(words, is_call).read_bytes()) or None
        return None

    def keep(self, words: str, is_call: bool, samples: Samples) -> None:
        write_durably(self._path(words, is_call), to_wav(samples))

    def finish(self, wanted: set[tuple[str, bool]]) -> None:
        """Put it to use, in place of any other, and clear away the clips that are not `wanted`."""
        for path in {*self.folder.iterdir()} - {self._path(*clip) for clip in wanted}:
            if path.name != FINISHED:
                path.unlink()
        write_durably(self.folder / FINISHED, b"")
        for other in self.folder.parent.iterdir():
            if other != self.folder and other.is_dir():
                shutil.rmtree(other)

    def _path(self, words: str, is_call: bool) -> Path:
        from hashlib import sha256  # brings in OpenSSL, which the shipped voice does without

        digest = sha256(words.encode()).hexdigest()[:20]
        return self.folder / f"{'call' if is_call else 'line'}-{digest}.wav"


def in_use(data: Path, language: str) -> Rendered | None:
    with suppress(OSError):
        for mark in (data / VOICES / language).glob(f"*/{FINISHED}"):
            return Rendered(data, language, mark.parent.name)
    return None
