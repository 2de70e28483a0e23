"""Edges from the kernel's GPIO character device, stamped in the interrupt handler."""

import errno
import select
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import gpiod
from gpiod.line import Bias, Clock, Direction, Value
from gpiod.line import Edge as Detect

from catbox.core.errors import Refusal
from catbox.core.inputs import Drained, Edge, Lost
from catbox.core.interfaces import Source
from catbox.core.time import MS, SECOND
from catbox.devices.pins.levels import Levels
from catbox.devices.pins.settings import Wire

BUFFER = 1024  # the most that the kernel will keep
IN_FLIGHT = 2 * MS  # from the interrupt's stamp until its thread has queued the edge
_BIAS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "none": Bias.DISABLED}


@dataclass
class _Line:
    name: str
    pin: int
    request: gpiod.LineRequest
    sequence: int = 0

    def level(self) -> bool:
        return self.request.get_value(self.pin) == Value.ACTIVE


class GpiodPins(Source):
    """Reads pins by gpiod, each line alone, so one chattering sensor cannot crowd out the rest."""

    name = "gpiod"

    def __init__(self, chip: Path, wires: Mapping[str, Wire]) -> None:
        self._lines: dict[int, _Line] = {}
        self._events: list[Edge | Lost] = []
        self._upto = time.monotonic_ns() - IN_FLIGHT
        self._levels = Levels()
        self._wake: Callable[[], None] = lambda: None
        try:
            for name, wire in wires.items():
                request = _request(chip, name, wire)
                line = self._lines[request.fd] = _Line(name, wire.pin, request)
                self._events.append(Edge(self._upto, name, line.level()))
        except Refusal:
            self.close()
            raise

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        self._wake = wake
        return list(self._lines)

    def drain(self, now: int) -> Drained:
        events, self._events = self._events, []
        levels = {line.name: line.level() for line in self._lines.values()}  # before their edges
        for file in select.select(list(self._lines), [], [], 0)[0]:
            line = self._lines[file]
            for event in line.request.read_edge_events(BUFFER):
                if event.line_seqno != line.sequence + 1:  # the buffer overflowed
                    events.append(Lost(self._upto, line.name))
                line.sequence = event.line_seqno
                on = event.event_type == gpiod.EdgeEvent.Type.RISING_EDGE
                events.append(Edge(event.timestamp_ns, line.name, on))
        was_due = self._levels.due
        events += self._levels.reconcile(levels, events, self._upto, now)
        due = self._levels.due
        if due is None:
            self._upto = now - IN_FLIGHT
        elif due != was_due:  # no edge is coming to wake the box
            alarm = threading.Timer((due - now) / SECOND, self._wake)
            alarm.daemon = True
            alarm.start()
        return Drained(events, self._upto)

    def ready_at(self, upto: int) -> int:
        return max(upto + IN_FLIGHT, self._levels.due or 0)

    def close(self) -> None:
        while self._lines:
            self._lines.popitem()[1].request.release()


def _request(chip: Path, name: str, wire: Wire) -> gpiod.LineRequest:
    # The kernel's own debounce stays off: it would stamp a move late.
    settings = gpiod.LineSettings(
        direction=Direction.INPUT,
        edge_detection=Detect.BOTH,
        bias=_BIAS[wire.pull],
        active_low=wire.active_low,
        event_clock=Clock.MONOTONIC,
    )
    try:
        return gpiod.request_lines(
            str(chip), {wire.pin: settings}, consumer="catbox", event_buffer_size=BUFFER
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EBUSY:
            cure = "Stop the program that holds it (`gpioinfo` names it), or choose another pin"
            raise Refusal(f"pin {wire.pin}, for {name}, is in use. {cure}") from None
        raise Refusal(f"pin {wire.pin}, for {name}, cannot be read: {error}. Check it") from None
