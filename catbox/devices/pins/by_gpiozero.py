"""Edges from any gpiozero pin factory, each with the time that the factory gave it."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from catbox.core.errors import Refusal
from catbox.core.inputs import Drained, Edge, Lost
from catbox.core.interfaces import Source
from catbox.core.time import MS, SECOND
from catbox.devices.pins.settings import Wire

GRACE = 8 * MS  # for the factory's thread to hand over what it holds
FROZEN = 40 * MS  # if we were this late, that thread may not have run either
MISSING = 500 * MS  # a change of level that no edge has explained by now was lost
LGPIO_KEEPS = 16  # edges a line: it takes the kernel's default, and hides the sequence numbers
_PULLS = {"up": "up", "down": "down", "none": "floating"}


class Line:
    """One pin. gpiozero holds its callback weakly, so this object must be kept."""

    def __init__(self, name: str, wire: Wire, factory: Any, hear: Callable[[Edge], None]) -> None:
        self.name, self.wire, self._hear = name, wire, hear
        self.date: Callable[[Any], int] = lambda ticks: round(ticks * SECOND)
        try:
            self.pin = factory.pin(wire.pin)
            self.pin.function = "input"
            self.pin.pull = _PULLS[wire.pull]
            self.pin.edges = "both"  # and no `bounce`: each back end gets that wrong differently
        except Exception as error:  # every library beneath has errors of its own
            raise Refusal(f"pin {wire.pin}, for {name}, cannot be read: {error}") from None
        self.heard = self.level()
        self._thawed = self._queued = 0

    def level(self) -> bool:
        return bool(self.pin.state) != self.wire.active_low

    def changed(self, ticks: Any, state: int) -> None:
        on = bool(state) != self.wire.active_low
        self._hear(Edge(self.date(ticks), self.name, on))
        self.heard = on

    def queued(self, at: int, now: int) -> int:
        """How many edges, up to the one stamped `at`, sat out the same freeze together."""
        if at > self._thawed:
            self._queued = 0
            if now - at <= GRACE:
                return 0
            self._thawed = now
        self._queued += 1
        return self._queued


class GpiozeroPins(Source):
    """Reads pins by gpiozero. Its queue cannot be read, so the watermark trails behind it."""

    name = "gpiozero"

    def __init__(
        self, factory: Any, wires: Mapping[str, Wire], now: Callable[[], int], keeps: int = 0
    ) -> None:
        """`keeps` is the size of a queue that overflows in silence, if the factory has one."""
        self._factory, self._now, self._keeps = factory, now, keeps
        self._wake: Callable[[], None] = lambda: None
        self._heard: deque[Edge | Lost] = deque()
        self._upto = self._mark = now()
        self._agreed = self._upto  # when levels and edges last told the same story
        self.lines: dict[str, Line] = {}
        try:
            for name, wire in wires.items():
                self._listen(Line(name, wire, factory, self._hear))
        except Refusal:
            self.close()
            raise

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        self._wake = wake
        return ()

    def drain(self, now: int) -> Drained:
        behind = [line for line in self.lines.values() if line.level() != line.heard]
        events = self._take()
        waited = now - self._mark
        if events or not behind or waited > GRACE + FROZEN:
            self._agreed = now
        if behind and now - self._agreed > MISSING:
            for line in behind:
                line.heard = line.level()
                events += [Lost(self._upto, line.name), Edge(now, line.name, line.heard)]
        if waited >= GRACE:
            if waited <= GRACE + FROZEN and not behind:
                # While a backlog is still arriving, trust only as far as it has got.
                self._upto = max(self._upto, min([self._mark, *(e.at for e in events[-1:])]))
            self._mark = now
        return Drained(events, self._upto)

    def ready_at(self, upto: int) -> int | None:
        return max(upto, self._mark + GRACE)

    def close(self) -> None:
        self._factory.close()

    def _listen(self, line: Line) -> None:
        ticks = self._factory.ticks()
        if not isinstance(ticks, float) or abs(ticks * SECOND - self._now()) > SECOND:
            line.date = self._date_by_age  # a clock of its own, as pigpio has
        self._heard.append(Edge(self._upto, line.name, line.heard))
        self.lines[line.name] = line
        try:
            line.pin.when_changed = line.changed
        except Exception as error:
            raise Refusal(f"it cannot watch pin {line.wire.pin} for edges: {error}") from None

    def _date_by_age(self, ticks: Any) -> int:
        age: float = self._factory.ticks_diff(self._factory.ticks(), ticks)
        return self._now() - round(age * SECOND)

    def _hear(self, edge: Edge) -> None:
        if self._keeps and self.lines[edge.input].queued(edge.at, self._now()) == self._keeps:
            self._heard.append(Lost(self._upto, edge.input))  # a full queue may have spilled
        self._heard.append(edge)
        self._wake()

    def _take(self) -> list[Edge | Lost]:
        return [self._heard.popleft() for _ in range(len(self._heard))]
