"""Changes a few settings in the file, and keeps its comments and all else that it sets."""

import os
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from catbox.core.errors import Refusal
from catbox.core.files import read_text, write_durably
from catbox.settings.reading import LARGEST, merged, parse_settings


def change_settings(path: Path, changes: Mapping[str, Any]) -> None:
    """Write `changes`, nested as the file is, making it if need be. A refusal leaves it be."""
    before = read_text(path, LARGEST, "settings file") if os.access(path, os.F_OK) else ""
    parse_settings(before, str(path))
    after = _edited(before, changes, path)
    parse_settings(after, f"{path} would be wrong")
    try:
        write_durably(path, after.encode())
    except OSError as error:
        raise Refusal(
            f"{path} cannot be written: {error.strerror}. Give another file with --config."
        ) from None


def _edited(before: str, changes: Mapping[str, Any], path: Path) -> str:
    # Among dotted keys a new [heading] would swallow the lines below it, so read the result back.
    for text, inline in product((_uncommented(before, changes), before), (False, True)):
        with suppress(tomllib.TOMLDecodeError, TOMLKitError):
            document = tomlkit.parse(text)
            _set(document, changes, inline)
            after = tomlkit.dumps(document)
            if tomllib.loads(after) == merged(tomllib.loads(before), changes):
                return after
    raise Refusal(f"{path} is laid out in a way that cannot be edited. Change it by hand.")


def _uncommented(text: str, changes: Mapping[str, Any]) -> str:
    """`catbox init` writes each setting as `#key = value`. Use that line, under its description."""
    lines, wanted = text.split("\n"), changes
    for number, line in enumerate(lines):
        if heading := re.match(r"#?\[(.*)\]", line):
            wanted = changes
            for key in heading[1].split("."):
                wanted = inner if isinstance(inner := wanted.get(key), Mapping) else {}
        elif (unset := re.match(r"#(\w+) = ", line)) and unset[1] in wanted:
            lines[number] = line[1:]
    return "\n".join(lines)


def _set(table: Any, changes: Mapping[str, Any], inline: bool) -> None:
    for key, value in changes.items():
        if isinstance(value, Mapping) and key in table:
            _set(table[key], value, inline)
        elif isinstance(value, Mapping) and (inline or isinstance(table, InlineTable)):
            table[key] = tomlkit.inline_table()
            _set(table[key], value, inline)
        else:
            table[key] = value
