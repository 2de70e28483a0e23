"""Checks edges against levels, since a Pi's chip can lose an edge and leave no gap in the count."""

from collections.abc import Mapping, Sequence

from catbox.core.inputs import Edge, Lost
from catbox.core.time import MS

PATIENCE = 10 * MS  # for the edge behind a new level, which may still be in the kernel


class Levels:
    """Finds lost edges by comparing each drain's levels with the edges that it gave.

    A burst is always followed by a drain when it should have settled. While a level is in doubt
    the source must hold its watermark, so that the burst is not judged first.
    """

    def __init__(self) -> None:
        self._last: dict[str, Edge] = {}
        self._doubted: dict[str, int] = {}  # and since when

    @property
    def due(self) -> int | None:
        """When to look again, if any level is in doubt."""
        return min(self._doubted.values()) + PATIENCE if self._doubted else None

    def reconcile(
        self, levels: Mapping[str, bool], events: Sequence[Edge | Lost], upto: int, now: int
    ) -> list[Edge | Lost]:
        """What to add to `events`, which were read after `levels`. `upto` is promised already."""
        moved = {event.input: event for event in events if isinstance(event, Edge)}
        self._last |= moved
        missing: list[Edge | Lost] = []
        for name, on in levels.items():
            last = self._last[name]
            if name in moved or on == last.on:
                self._doubted.pop(name, None)
            elif now - self._doubted.setdefault(name, now) >= PATIENCE:
                del self._doubted[name]
                self._last[name] = Edge(now, name, on)
                missing += [Lost(max(upto, last.at + 1), name), self._last[name]]
        return missing
