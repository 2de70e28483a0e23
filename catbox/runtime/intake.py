"""Merges the sources into one stream of edges in time order, and keeps the watermark."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from catbox.core.debounce import by_time
from catbox.core.inputs import Edge, Heard, Lost
from catbox.core.interfaces import Source
from catbox.core.time import NEVER, earliest


class Intake:
    """Drains the sources, and holds each edge until no earlier one can still come."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.files: list[int] = []
        self.upto = -NEVER  # every edge before this has been handed on
        self._wake = wake
        self._sources: dict[Source, Sequence[int]] = {}  # each with its files
        self._waiting: list[Edge | Lost | Heard] = []

    def add(self, source: Source) -> None:
        files = self._sources[source] = source.open(self._wake)
        self.files += files

    def remove(self, source: Source) -> None:
        files = self._sources.pop(source)
        self.files = [each for each in self.files if each not in files]
        source.close()

    def drain(self, now: int) -> list[Edge | Lost | Heard]:
        upto = now + 1
        for source in self._sources:
            events, promised = source.drain(now)
            upto = min(upto, promised)
            for event in events:
                if event.at >= self.upto:
                    self._waiting.append(event)
                else:  # its moment has been judged already, so it must cost nobody anything
                    self._waiting += [Lost(self.upto, event.input), replace(event, at=self.upto)]
        self.upto = max(self.upto, upto)
        self._waiting.sort(key=by_time)
        ready = bisect_left(self._waiting, self.upto, key=by_time)
        events, self._waiting = self._waiting[:ready], self._waiting[ready:]
        return events

    def ready_at(self, needed: int | None) -> int | None:
        """When to drain again, so as to get as far as `needed` and past any waiting edge."""
        needed = earliest(needed, self._waiting[0].at + 1 if self._waiting else None)
        if needed is None:
            return None
        times = [needed]
        for source in self._sources:
            if (ready := source.ready_at(needed)) is None:
                return None
            times.append(ready)
        return max(times)

    def close(self) -> None:
        for source in reversed(self._sources):
            source.close()
