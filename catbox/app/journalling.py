"""Changes to the journal that also concern a running box, or the settings file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from catbox.app.control_socket import ForgetAll, Request, send
from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.files import text_of
from catbox.core.language import N_
from catbox.journal import backup
from catbox.journal.database import data_folder
from catbox.journal.folder import editing
from catbox.runtime.locks import InUse
from catbox.settings.reading import LARGEST, load_table, parse_settings

_LOCKED = N_("{file} cannot be written. Nothing was changed.")


def forget(data: Path | None, ids: Iterable[str]) -> None:
    """Whether or not a box runs. Once this returns, nothing of them is left in the data folder."""
    people = [Person("", each) for each in ids]
    try:
        with editing(data) as folder:
            if not folder.forget(people):
                raise Refusal(
                    "Another program has the journal open, so its log still holds the name. "
                    "Close that program, and the box finishes the job when it next starts."
                )
    except InUse:
        request = Request(ForgetAll([each.id for each in people]))
        if send(data_folder(data), request).result != "saved":
            raise Refusal(
                "The running box has not finished forgetting, and goes on trying. Leave it on, "
                "and check that its disk has room."
            ) from None


def stage_restore(
    folder: Path, source: Path, settings_file: Path, *, keep_address: bool = False
) -> backup.Contents:
    """Settings that would keep the box from starting are left out.

    With `keep_address`, the pages stay where they are, so whoever restores is not shut out.
    """

    def vetted(settings: bytes) -> bytes | None:
        try:
            text = text_of(settings[: LARGEST + 1], "The backup's settings", "settings file")
            parse_settings(text, "The backup's settings")
        except Refusal:
            return None
        nearest = next(each for each in settings_file.resolve().parents if each.exists())
        if not os.access(nearest, os.W_OK):
            raise Refusal(_LOCKED, file=settings_file)
        if keep_address and settings_file.exists():
            settings = _at_this_address(text, load_table(settings_file).get("web", {})).encode()
        return settings if len(settings) <= LARGEST else None

    return backup.stage(folder, source, settings_file, vetted)


def _at_this_address(settings: str, web: Mapping[str, object]) -> str:
    import tomlkit

    document = tomlkit.parse(settings)
    for key in ("enabled", "listen", "port"):
        if key in web:
            document.setdefault("web", {})[key] = web[key]
        else:
            document.get("web", {}).pop(key, None)
    return tomlkit.dumps(document)
