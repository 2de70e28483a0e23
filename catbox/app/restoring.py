"""Restoring a backup together with the settings file that it holds."""

import os
from collections.abc import Mapping
from pathlib import Path

from catbox.core.errors import Refusal
from catbox.core.files import text_of
from catbox.core.language import N_
from catbox.journal import backup
from catbox.settings.reading import LARGEST, load_table, parse_settings

_LOCKED = N_("{file} cannot be written. Nothing was changed.")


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
