"""Edges from the kernel's GPIO character device, stamped in the interrupt handler."""

import errno
import select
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
from catbox.core.time import MS
from catbox.devices.pins.settings import Wire

BUFFER = 1024  # the most that the kernel will keep
IN_FLIGHT = 2 * MS  # from the interrupt's stamp until its thread has queued the edge
_BIAS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "none": Bias.DISABLED}


@dataclass
class _Line:
    name: str
    request: gpiod.LineRequest
    sequence: int = 0


class GpiodPins(Source):
    """Each line is requested alone, so that one chattering sensor cannot crowd out the rest."""

    name = "gpiod"

    def __init__(self, chip: Path, wires: Mapping[str, Wire]) -> None:
        self._lines: dict[int, _Line] = {}
        self._events: list[Edge | Lost] = []
        self._upto = time.monotonic_ns() - IN_FLIGHT
        try:
            for name, wire in wires.items():
                request = _request(chip, name, wire)
                self._lines[request.fd] = _Line(name, request)
                on = request.get_value(wire.pin) == Value.ACTIVE
                self._events.append(Edge(self._upto, name, on))
        except Refusal:
            self.close()
            raise

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        return list(self._lines)

    def drain(self, now: int) -> Drained:
        events, self._events = self._events, []
        for file in select.select(list(self._lines), [], [], 0)[0]:
            line = self._lines[file]
            for event in line.request.read_edge_events(BUFFER):
                if event.line_seqno != line.sequence + 1:  # the buffer overflowed
                    events.append(Lost(self._upto, line.name))
                line.sequence = event.line_seqno
                on = event.event_type == gpiod.EdgeEvent.Type.RISING_EDGE
                events.append(Edge(event.timestamp_ns, line.name, on))
        self._upto = now - IN_FLIGHT
        return Drained(events, self._upto)

    def ready_at(self, upto: int) -> int:
        return upto + IN_FLIGHT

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
