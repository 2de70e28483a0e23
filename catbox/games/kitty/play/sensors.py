"""The mat as it looks now, for the lobby and the screens. It judges nothing."""

from collections.abc import Sequence

from catbox.core.debounce import Debouncer, Fault, FaultKind, Sensed
from catbox.core.inputs import COLOURS, SENSORS, Edge, Lost
from catbox.games.kitty.rules.settings import Setup


class Mat:
    def __init__(self, setup: Setup) -> None:
        self.debouncer = Debouncer({name: setup.sensor(name) for name in SENSORS})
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
        self.debouncer.add(events)
        sensed = self.debouncer.advance(upto)
        for event in sensed:
            if isinstance(event, Fault):
                self.faults[event.input] = event.kind
            else:
                self.settled[event.input] = event.on
                self.faults.pop(event.input, None)
        return sensed
