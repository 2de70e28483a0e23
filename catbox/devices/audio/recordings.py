"""A folder of the family's own recordings: KEY.wav for a clip, names/NAME.wav for a player."""

import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path

from catbox.core.errors import Refusal, quoted
from catbox.core.language import _
from catbox.devices.audio.decoding import ENDINGS, decoded
from catbox.devices.audio.samples import Samples, tidied
from catbox.devices.audio.trimming import speech_in, word_in

LARGEST_FILE = 32 * 2**20
_LEFT_BY_SYSTEMS = (".ds_store", "thumbs.db", "desktop.ini")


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
                _(
                    "The recordings in {folder} cannot be read. "
                    "Check that the folder is there and that catbox may open it.",
                    folder=quoted(folder, 200),
                )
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
                why = (
                    _("No clip has that name. Did you mean {file}?", file=close[0] + path.suffix)
                    if close
                    else _("No clip has that name. See docs/recordings.md.")
                )
                yield _passed_over(path, why)
        known = [path for key, path in self._clips.items() if key in keys]
        for path in (*known, *self._names.values()):
            if self._sound(path) is None:
                yield _passed_over(path, str(self._read[path]))

    def _note(self, path: Path, found: dict[str, Path]) -> None:
        key = _key(path)
        if path.is_dir():
            why = _("It is a folder. Move its recordings up beside it.")
        elif path.suffix.lower() not in ENDINGS:
            why = _("It is not a kind of sound that catbox reads. Save it as WAV, MP3 or M4A.")
        elif found.setdefault(key, path) != path:
            why = _(
                "{file} is for the same clip. Take one of them away.", file=quoted(found[key].name)
            )
        else:
            return
        self._problems.append(_passed_over(path, why))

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
    """All but those that a file manager keeps for itself."""
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith("._") and path.name.lower() not in _LEFT_BY_SYSTEMS
    )


def _key(path: Path) -> str:
    # Windows hides the ending, so people type it again.
    return _folded(path.stem).removesuffix(path.suffix.lower())


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def _passed_over(path: Path, why: str) -> str:
    return _("The recording {file} is not used.", file=quoted(path.name)) + " " + why


def _load(path: Path) -> Samples:
    try:
        if not path.is_file():
            raise Refusal(_("It is not a file. Put the recording in its place."))
        if path.stat().st_size > LARGEST_FILE:
            raise Refusal(too_large())
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(_("{cause}. Let catbox read it.", cause=error.strerror)) from error
    return clip_from(data, path.suffix.lower(), _key(path))


def too_large() -> str:
    return _("It is larger than {size} MiB. Cut it down.", size=LARGEST_FILE // 2**20)


def clip_from(data: bytes, ending: str, key: str) -> Samples:
    """A recording as the box plays it: levelled and trimmed, a call to the start of its word."""
    wave = decoded(data, ending)
    if max(wave, default=0) - min(wave, default=0) < 4:
        raise Refusal(_("It is silent, or was cut short. Record it again."))
    is_call = key.startswith("call_")
    found = word_in(wave, is_one=key == "call_1") if is_call else speech_in(wave)
    if not (samples := tidied(found, is_call=is_call)):
        raise Refusal(_("It is silent, or was cut short. Record it again."))
    return samples
