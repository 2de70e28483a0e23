"""The mat as it looks now, for the lobby and the screens. It judges nothing."""

from collections.abc import Sequence

from catbox.core.edges import Edge, Lost
from catbox.core.mat import COLOURS, SENSORS
from catbox.games.kitty.rules import Setup
from catbox.sensing.bursts import Sensing
from catbox.sensing.moves import Fault, FaultKind, Sensed


class Mat:
    def __init__(self, setup: Setup) -> None:
        self.sensing = Sensing({name: setup.sensor(name) for name in SENSORS})
        self.raw = dict.fromkeys(SENSORS, False)
        self.settled = dict.fromkeys(SENSORS, False)
        self.faults: dict[str, FaultKind] = {}
        self.upto = 0

    @property
    def mice(self) -> list[str]:
        return [seat for seat in COLOURS if self.settled[seat] and seat not in self.faults]

    def sense(self, events: Sequence[Edge | Lost], upto: int) -> list[Sensed]:
        self.upto = upto
        self.raw.update((event.input, event.on) for event in events if isinstance(event, Edge))
        self.sensing.add(events)
        sensed = self.sensing.advance(upto)
        for event in sensed:
            if isinstance(event, Fault):
                self.faults[event.input] = event.kind
            else:
                self.settled[event.input] = event.on
                self.faults.pop(event.input, None)
        return sensed
