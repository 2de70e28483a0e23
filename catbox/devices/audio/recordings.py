"""A folder of the family's own recordings: KEY.wav for a clip, names/NAME.wav for a player."""

import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path

from catbox.core.errors import Refusal, quoted
from catbox.devices.audio.samples import Samples, tidied
from catbox.devices.audio.wav import from_wav

LARGEST_FILE = 32 * 2**20
_OTHER_SOUNDS = {".mp3", ".m4a", ".aac", ".ogg", ".opus", ".flac", ".aif", ".aiff", ".wma"}


class Recordings:
    """Each file is read once. One that cannot be used is passed over, and `problems` says why."""

    def __init__(self, folder: str | None) -> None:
        self._clips: dict[str, Path] = {}
        self._names: dict[str, Path] = {}
        self._read: dict[Path, Samples | str] = {}
        self._problems: list[str] = []
        if folder is None:
            return
        try:
            for path in _files_in(Path(folder).expanduser()):
                if path.name.casefold() == "names" and path.is_dir():
                    for name in _files_in(path):
                        self._note(name, self._names)
                else:
                    self._note(path, self._clips)
        except (OSError, RuntimeError, ValueError):
            self._problems.append(
                f"The recordings in {quoted(folder, 200)} cannot be read. "
                "Check that the folder is there and that catbox may open it."
            )

    def clip(self, key: str) -> Samples | None:
        return self._sound(self._clips.get(key))

    def name(self, name: str) -> Samples | None:
        return self._sound(self._names.get(_folded(name)))

    def problems(self, keys: Collection[str]) -> Iterator[str]:
        """Reads every file, which takes a while. `keys` are the clips that exist."""
        from difflib import get_close_matches

        yield from self._problems
        for key, path in self._clips.items():
            if key not in keys:
                close = get_close_matches(f"call_{key}" if key.isdigit() else key, keys, n=1)
                cure = f"Did you mean {close[0]}.wav?" if close else "See docs/sound.md."
                yield _passed_over(path, f"No clip has that name. {cure}")
        known = [path for key, path in self._clips.items() if key in keys]
        for path in (*known, *self._names.values()):
            if self._sound(path) is None:
                yield _passed_over(path, str(self._read[path]))

    def _note(self, path: Path, found: dict[str, Path]) -> None:
        if path.suffix.lower() in _OTHER_SOUNDS:
            self._problems.append(_passed_over(path, "Save it as a WAV file."))
        elif path.suffix.lower() == ".wav":
            # Windows hides the ending, so people type it again.
            found[_folded(path.stem).removesuffix(".wav")] = path

    def _sound(self, path: Path | None) -> Samples | None:
        if path is None:
            return None
        if path not in self._read:
            try:
                self._read[path] = _load(path)
            except Refusal as refusal:
                self._read[path] = str(refusal)
        sound = self._read[path]
        return None if isinstance(sound, str) else sound


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def _passed_over(path: Path, why: str) -> str:
    return f"The recording {quoted(path.name)} is not used. {why}"


def _load(path: Path) -> Samples:
    try:
        if not path.is_file():
            raise Refusal("It is not a file. Put the recording in its place.")
        if path.stat().st_size > LARGEST_FILE:
            raise Refusal(f"It is larger than {LARGEST_FILE // 2**20} MiB. Cut it down.")
        is_call = _folded(path.stem).startswith("call_")
        samples = tidied(from_wav(path.read_bytes()), is_call=is_call)
    except OSError as error:
        raise Refusal(f"{error.strerror}. Let catbox read it.") from error
    if not samples:
        raise Refusal("It is silent. Record it again.")
    return samples
