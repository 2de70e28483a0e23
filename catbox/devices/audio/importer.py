"""Copies the folder `[sound] recordings` into the store: KEY.wav for a clip, names/NAME.wav."""

from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import json

from catbox.core.cues import Cue, Notice, People, Rerecorded
from catbox.core.errors import Refusal, quoted
from catbox.core.family import Family
from catbox.core.inputs import person
from catbox.core.interfaces import Output
from catbox.core.items import Items
from catbox.core.language import _
from catbox.devices.audio import recordings
from catbox.devices.audio.recordings import FOLDER, FOLDER_NAMES, Recordings
from catbox.devices.audio.voice import clip_keys

_VERSIONS = "voice/versions"  # of the files that were imported, so that each is decoded once
_LEFT_BY_SYSTEMS = (".ds_store", "thumbs.db", "desktop.ini")


class Importer(Output):
    """Runs at the start and when the family changes. A file that is not used gets one notice."""

    name = "recordings"
    hears = (People,)

    def __init__(self, folder: str, items: Items) -> None:
        self._folder, self._items, self._store = folder, items, Recordings(items)
        self._refused: set[tuple[Path, str]] = set()
        self._family: list[tuple[str, str]] | None = None

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell

    def show(self, cue: Cue, now: int) -> None:
        assert isinstance(cue, People)
        family = [(each.id, each.name) for each in cue.family.people]
        if family == self._family:
            return
        try:
            clips = _files_in(Path(self._folder).expanduser())
            folders = [path for path in clips if path.name.casefold() == "names" and path.is_dir()]
            names = [path for folder in folders for path in _files_in(folder)]
        except (OSError, RuntimeError, ValueError):  # what was imported before stays
            text = _(
                "The recordings in {folder} cannot be read. "
                "Check that the folder is there and that catbox may open it.",
                folder=quoted(self._folder, 200),
            )
            self._tell(Notice(text))
        else:
            self._update([path for path in clips if path not in folders], names, cue.family)
        self._family = family

    def _update(self, clips: list[Path], names: list[Path], family: Family) -> None:
        stored = json.decode(self._items.get(_VERSIONS) or "{}", type=dict[str, str])
        present = {(s, key) for s in (FOLDER, FOLDER_NAMES) for key in self._store.keys(s)}
        # Someone who has been renamed keeps the file that has their old name.
        theirs = set(map(_version, names))
        versions = {key: v for key, v in stored.items() if (FOLDER_NAMES, key) in present}
        versions = {key: version for key, version in versions.items() if version in theirs}
        for shelf, key, path in (*self._clips(clips), *self._names(names, family)):
            version = _version(path)
            is_stored = (shelf, key) in present and stored.get(key) == version
            if is_stored or self._import(shelf, key, path):
                versions[key] = version
        for shelf, key in present:
            if key not in versions:
                self._store.remove(shelf, key)
        if versions != stored or len(versions) != len(present):
            self._items.put(_VERSIONS, json.encode(versions))
            self._tell(Rerecorded())

    def _clips(self, paths: list[Path]) -> Iterator[tuple[str, str, Path]]:
        from difflib import get_close_matches

        keys = clip_keys()
        for key, path in self._by_key(paths).items():
            if key in keys:
                yield FOLDER, key, path
            elif close := get_close_matches(f"call_{key}" if key.isdigit() else key, keys, n=1):
                file = close[0] + path.suffix
                self._refuse(path, _("No clip has that name. Did you mean {file}?", file=file))
            else:
                self._refuse(path, _("No clip has that name. See docs/recordings.md."))

    def _names(self, paths: list[Path], family: Family) -> Iterator[tuple[str, str, Path]]:
        for name, path in self._by_key(paths).items():
            if member := family.get(name):
                yield FOLDER_NAMES, member.id, path

    def _by_key(self, paths: list[Path]) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for path in paths:
            # Windows hides the ending, so people type it again.
            key = person(path.stem).removesuffix(path.suffix.lower())
            if path.is_dir():
                self._refuse(path, _("It is a folder. Move its recordings up beside it."))
            elif not path.is_file():
                self._refuse(path, _("It is not a file. Put the recording in its place."))
            elif found.setdefault(key, path) != path:
                why = _(
                    "{file} is for the same clip. Take one of them away.", file=_shown(found[key])
                )
                self._refuse(path, why)
        return found

    def _import(self, shelf: str, key: str, path: Path) -> bool:
        if (path, _version(path)) in self._refused:
            return False
        from catbox.devices.audio.trimming import clip_from

        try:
            if path.stat().st_size > recordings.LARGEST_FILE:
                raise Refusal(recordings.too_large())
            samples = clip_from(path.read_bytes(), key)
        except OSError as error:
            self._refuse(path, _("{cause}. Let catbox read it.", cause=error.strerror))
        except Refusal as refusal:
            self._refuse(path, str(refusal))
        else:
            self._store.keep(shelf, key, samples)
            return True
        return False

    def _refuse(self, path: Path, why: str) -> None:
        if (file := (path, _version(path))) not in self._refused:
            self._refused.add(file)
            unused = _("The recording {file} is not used.", file=_shown(path))
            self._tell(Notice(f"{unused} {why}"))


def _files_in(folder: Path) -> list[Path]:
    """All but those that a file manager keeps for itself."""
    paths = (path for path in folder.iterdir() if not path.name.startswith("._"))
    return sorted(path for path in paths if path.name.lower() not in _LEFT_BY_SYSTEMS)


def _version(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"


def _shown(path: Path) -> str:
    """A notice reaches the log, so it gives only the first letter of a person's name."""
    is_name = path.parent.name.casefold() == "names"
    return quoted(f"{path.parent.name}/{path.name[0]}*{path.suffix}" if is_name else path.name)
