"""What the family recorded from a phone: trimmed clips, kept in the data folder."""

import re
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

from catbox.core.errors import Refusal
from catbox.core.inputs import person
from catbox.core.language import _, current
from catbox.devices.audio.samples import Samples
from catbox.devices.audio.wav import from_clip, to_wav
from catbox.runtime.disk import OWN_VOICE, sync, write_durably

NAMES = "names"  # the shelf that all languages share; any other is called by a language's code
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f"%*./:<>?\\|]')


class OwnVoice:
    """Holds nothing in memory, so any number of threads and processes see the same clips."""

    def __init__(self, data: Path) -> None:
        self._folder = data / OWN_VOICE

    def clip(self, key: str) -> Samples | None:
        """A line or a call, in the box's language."""
        return self.get(current(), key)

    def name(self, name: str) -> Samples | None:
        return self.get(NAMES, name)

    def get(self, shelf: str, key: str) -> Samples | None:
        """None if there is none, or it is damaged: the box's voice then says it."""
        with suppress(OSError, EOFError, RuntimeError, ValueError, wave.Error):
            return from_clip(self._path(shelf, key).read_bytes()) or None
        return None

    def keys(self, shelf: str) -> set[str]:
        """Names come as `inputs.person` has them."""
        return {unquote(path.stem) for path in (self._folder / shelf).glob("*.wav")}

    def keep(self, shelf: str, key: str, samples: Samples) -> None:
        with _explained():
            write_durably(self._path(shelf, key), to_wav(samples))

    def remove(self, shelf: str, key: str) -> None:
        path = self._path(shelf, key)
        with _explained(), suppress(FileNotFoundError):
            path.unlink()
            sync(path.parent)

    def rename(self, old: str, new: str) -> None:
        path = self._path(NAMES, old)
        with _explained(), suppress(FileNotFoundError):
            path.replace(self._path(NAMES, new))
            sync(path.parent)

    def _path(self, shelf: str, key: str) -> Path:
        plain = _NOT_IN_FILE_NAMES.sub(lambda sign: f"%{ord(sign[0]):02x}", person(key))
        return self._folder / shelf / f"{plain}.wav"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            _(
                "The recordings cannot be changed: {cause}. Free some space or make the data "
                "folder writable.",
                cause=error.strerror,
            )
        ) from None
