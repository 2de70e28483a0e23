"""Forgetting people in the journal and the settings file, whether or not a box runs."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit
from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError

from catbox.app.control_socket import ForgetAll, Request, send
from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.files import read_text, write_durably
from catbox.core.inputs import person
from catbox.core.language import N_
from catbox.core.memory import Memory
from catbox.journal import store
from catbox.journal.database import data_folder
from catbox.journal.folder import Folder, editing
from catbox.runtime.locks import InUse
from catbox.runtime.loop import Box
from catbox.settings.reading import LARGEST, load_table, parse_settings, settings_from
from catbox.settings.remembered import after_edits
from catbox.settings.template import template


def forget(data: Path | None, people: Sequence[Person], settings_file: Path | None = None) -> None:
    """Once this returns, nothing of them is left in the data folder."""
    try:
        with editing(data) as folder:
            if settings_file:
                folder.on_forget = partial(forget_in_settings, settings_file, folder, None)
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


def forget_in_settings(path: Path, folder: Folder, box: Box | None, names: set[str]) -> None:
    """Take names out of the settings file, without the next start taking that for an edit."""
    try:
        gone, new = take_out(path, names)
    except Refusal as refusal:
        folder.news.append(str(refusal))
        return

    def noted(memory: Memory) -> Memory:
        seen = set(memory.filed)
        return replace(memory, filed=tuple(sorted(seen - gone | new))) if gone <= seen else memory

    if gone or new:
        folder.write(lambda db: store.put_memory(db, noted(store.memory(db))))
        if box:
            box.call(lambda: box.home.store(noted(box.home.memory)))


def take_out(path: Path, names: set[str]) -> tuple[set[int], set[int]]:
    """`names` are as `person` gives them. Returns what `Memory.filed` loses, and what it gains."""
    if not path.is_file():
        return set(), set()
    try:
        text = read_text(path, LARGEST, "settings file")
        if not any(name in person(text) for name in names):
            return set(), set()
        before = _checksums(path)
        edited = _less_comments(_less_entries(text.replace("\u00a0", " "), names), names)
        if edited != text:
            parse_settings(edited, str(path))
            write_durably(path, edited.encode())
        after = _checksums(path)
    except (Refusal, OSError, TOMLKitError):
        why = N_("The name is still in {file}, which cannot be changed. Take it out yourself.")
        raise Refusal(why, file=path) from None
    return before - after, after - before


def _checksums(path: Path) -> set[int]:
    table = load_table(path)
    return set(after_edits(Memory(), settings_from(table), table).filed)


def _less_entries(text: str, names: set[str]) -> str:
    """Their seats are left with no name, and their handicaps go, even one given to their seat."""
    document: Any = tomlkit.parse(text)
    seats = {seat for seat, name in document.get("players", {}).items() if person(name) in names}
    for seat in seats:
        del document["players"][seat]
    for section in ("handicaps", "head_starts"):
        for who in [key for key in document.get(section, {}) if person(key) in names | seats]:
            del document[section][who]
    for chair in document.get("cards", {}).get("seats", {}).values():
        if person(chair.get("name", "")) in names:
            chair["name"] = ""
    return tomlkit.dumps(document)


def _less_comments(text: str, names: set[str]) -> str:
    """A name in a comment becomes dots. The comments that `catbox init` writes are nobody's."""
    forms = (re.escape(name).replace("'", "['\u2019]") for name in names)
    name = re.compile(rf"(?<![a-z])(?:{'|'.join(forms)})(?![a-z])", re.IGNORECASE)
    meaning, lines, stock = tomllib.loads(text), text.split("\n"), set(template().split("\n"))
    for number, line in enumerate(lines):
        marks = re.finditer("#", line) if name.search(line) and line not in stock else ()
        for start in (mark.start() for mark in marks):  # one may be inside a value
            lines[number] = line[:start] + name.sub("...", line[start:])
            with suppress(tomllib.TOMLDecodeError):
                if tomllib.loads("\n".join(lines)) == meaning:
                    break
            lines[number] = line
    return "\n".join(lines)
