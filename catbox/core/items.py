"""A store of small named items, such as recordings and the party, which every backup holds."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from pathlib import Path

    from catbox.core.family import Person


class Item(NamedTuple):
    key: str
    value: bytes | None  # None deletes it
    person: str | None = None


class Adopted(NamedTuple):
    """What the journal is to hold in place of some files that an older release wrote."""

    items: Sequence[Item]
    guests: "Sequence[Person]"
    files: "Sequence[Path]"


class Items(Protocol):
    """Any thread or process may use it. A call waits for the disk, so the game must not make one.

    Trouble with the disk raises Refusal. A key never holds a name: use the person's id.
    """

    def get(self, key: str) -> bytes | None: ...

    def keys(self, prefix: str = "") -> list[str]:
        """Those that begin so, in order."""

    def put(self, key: str, value: bytes, person: str | None = None) -> None:
        """Durable once it returns. An item that is a person's goes when they are forgotten."""

    def delete(self, key: str) -> None: ...

    def update(self, items: Iterable[Item]) -> None:
        """Put or delete all of these, or none."""
