"""Takes `party.json` and `party-mat.json`, which journal format 2 had beside it, into the journal.

In those files a child was a name. Here each gets the id of the guest who played their heats.
"""

import logging
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, Struct, convert, json

from catbox.core.family import Family, Person, new_id
from catbox.core.items import Adopted
from catbox.games.kitty.party.messages import Ticket
from catbox.games.kitty.party.party import ClassList, Party, Row
from catbox.games.kitty.party.storage import MatState, Played, Stored, machine_id

T = TypeVar("T")
_log = logging.getLogger(__name__)


class _HostFile(Struct):
    party: dict[str, Any] | None = None
    forgotten: list[str] = []


class _MatFile(Struct):
    id: str = ""
    party: str | None = None
    ticket: dict[str, Any] | None = None
    heats: dict[str, Played] = {}
    forgetting: bool = False


def adopt(folder: Path, family: Family) -> Adopted | None:
    """The items that are to replace the files. The journal stores them and deletes the files."""
    names = [f"party{role}.{end}" for role in ("", "-mat") for end in ("json", "new", "damaged")]
    if not (files := [folder / name for name in names if (folder / name).exists()]):
        return None
    host, mat = _read(folder / "party.json", _HostFile), _read(folder / "party-mat.json", _MatFile)
    stored, guests = Stored(forgotten=host.forgotten), {p.name: p for p in family.having("guest")}
    if mat.forgetting:
        stored.unwiped, guests = {each.id for each in guests.values()}, {}
    if mat.party and mat.heats:  # an idle mat takes a new id, since its card may be a copy
        seated = dict.fromkeys((each.id for each in guests.values()), mat.party)
        stored.mat = MatState(mat.id, machine_id(folder), mat.party, heats=mat.heats, guests=seated)

    def id_of(name: str) -> str:
        return guests.setdefault(name, Person(name, status="guest")).id

    if mat.ticket and mat.ticket["heat"] in mat.heats:  # any other, the host will hand out again
        seats = {seat: id_of(name) for seat, name in mat.ticket["names"].items()}
        stored.mat.ticket = convert(mat.ticket | {"seats": seats}, Ticket)
    if host.party:
        party = stored.party = convert(host.party, Party)
        for line, (name, child) in enumerate(host.party["children"].items(), 1):
            guest, cells = id_of(name), (child["full_name"],)
            kept = {"id": guest, "line": line, "cells": cells, "edited": ("name", "full_name")}
            party.rows[guest] = convert(child | kept, Row)
        party.lists = [ClassList(new_id(), ("called",), tuple(party.rows))] if party.rows else []
        for heat in party.heats:
            heat.children = list(map(id_of, heat.children))
            heat.uncounted = list(map(id_of, heat.uncounted))
        if mat.id in party.mats:
            stored.mat.id = mat.id
    in_use = stored.party or stored.mat.party or stored.forgotten or stored.unwiped
    return Adopted(stored.items() if in_use else [], list(guests.values()), files)


def _read(path: Path, kind: type[T]) -> T:
    try:
        return json.decode(path.read_bytes(), type=kind)
    except FileNotFoundError:
        return kind()
    except (DecodeError, UnicodeError):
        _log.warning("%s is damaged. Start the party again.", path)
        return kind()
