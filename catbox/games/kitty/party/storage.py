"""What a box keeps of parties, as items in its journal."""

import os
from collections.abc import Collection
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from msgspec import DecodeError, Struct, field, json
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.items import Item, Items
from catbox.core.language import N_
from catbox.games.kitty.party.messages import HeatResult, Ticket
from catbox.games.kitty.party.output import KEY
from catbox.games.kitty.party.party import Party, Row

ROWS = f"{KEY}/row/"
MOST_FORGOTTEN = 500
# A Pi's serial number stays with the board when its SD card is copied.
MACHINE_IDS = ("/sys/firmware/devicetree/base/serial-number", "/etc/machine-id")


def machine_id(data: Path) -> str:
    """A mark of this box, which differs for a copy of its data folder, here or elsewhere."""
    digest = blake2b(os.fsencode(data.resolve()), digest_size=8)
    for path in MACHINE_IDS:
        with suppress(OSError):
            digest.update(Path(path).read_bytes())
    return digest.hexdigest()


class Played(Struct):
    """The game that a heat was played as."""

    game_id: str
    result: HeatResult | None = None


class MatState(Struct):
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    machine: str = ""  # on which that id holds
    party: str | None = None
    ticket: Ticket | None = None
    heats: dict[str, Played] = {}
    guests: dict[str, str] = {}  # the id of each who was seated here, and of their party


class Stored(Struct):
    """What a box keeps as a host and as a mat. Only the party's rows hold names."""

    party: Party | None = None  # that this box hosts
    forgotten: list[str] = []  # its parties and guests, for a mat that was off
    unwiped: set[str] = set()  # guests who are forgotten, until the journal has no trace of them
    secret: str = ""  # that this box made for its mats
    mat: MatState = field(default_factory=MatState)

    def items(self) -> list[Item]:
        """As items. Each row is one, so that the journal deletes it with its guest."""
        rows = self.party.rows.values() if self.party else ()
        nameless = replace(self, party=self.party and replace(self.party, rows={}))
        return [
            Item(KEY, json.encode(nameless)),
            *(Item(ROWS + row.id, json.encode(row), row.repeats or row.id) for row in rows),
        ]

    def note_forgotten(self, ids: Collection[str]) -> None:
        self.forgotten = [*self.forgotten, *ids][-MOST_FORGOTTEN:]

    def drop_rows(self, ids: set[str]) -> None:
        """Drop guests who were forgotten from outside the party, and the party with the last."""
        if (party := self.party) and (gone := party.forget(ids)):
            self.note_forgotten(gone)
            if not party.children:
                self.drop_party()

    def drop_party(self) -> None:
        if party := self.party:
            self.party = None
            self.unwiped.update(party.rows)
            self.note_forgotten([party.id])

    def claim_machine(self, data: Path) -> None:
        """Give the mat a new id if this box is a copy. A host's own heats follow it to that id."""
        was, machine = self.mat.id, machine_id(data)
        if self.mat.machine != machine:
            self.mat.id, self.mat.machine = MatState().id, machine
        if party := self.party:
            party.mats = [self.mat.id if mat == was else mat for mat in party.mats]
            for heat in party.heats:
                heat.mat = self.mat.id if heat.mat == was else heat.mat


class Store:
    """Loads `state`, and saves those parts of it that have changed."""

    def __init__(self, items: Items) -> None:
        self._items = items
        try:
            self.state = json.decode(items.get(KEY) or b"{}", type=Stored)
            texts = filter(None, map(items.get, items.keys(ROWS)))
            rows = {row.id: row for row in (json.decode(text, type=Row) for text in texts)}
        except DecodeError:
            why = N_("The party cannot be read. If a newer catbox stored it, upgrade to read it.")
            raise Refusal(why) from None
        party = self.state.party
        listed = [row for each in party.lists for row in each.rows] if party else []
        if party:
            party.rows = {row: rows[row] for row in listed if row in rows}
        self._saved = set(self.state.items())
        self.state.drop_rows(set(listed) - rows.keys())  # forgotten while the box was off

    def save(self) -> None:
        """Save in one transaction. Raises Refusal if the disk will not take it."""
        wanted = set(self.state.items())
        gone = {item.key for item in self._saved} - {item.key for item in wanted}
        if wanted != self._saved:
            self._items.update([*(wanted - self._saved), *(Item(key, None) for key in gone)])
            self._saved = wanted
