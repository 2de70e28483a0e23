"""What the sensors show now, for the lobby, the screens and the gathering. It judges nothing."""

from collections.abc import Mapping, Sequence

from catbox.core.debounce import Debouncer, Reading, Sensed
from catbox.core.inputs import COLOURS, SENSORS, Edge, Heard, Lost
from catbox.core.time import earliest
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.rules.settings import Setup


class Sensors:
    """The mat's debounced levels: from the game that a sensor is part of, or else from here."""

    def __init__(self, setup: Setup) -> None:
        self.upto = 0
        self._spare = Debouncer({name: setup.sensor(name) for name in SENSORS})
        self._live: LiveGame | None = None

    def __getitem__(self, name: str) -> Reading:
        if self._live and name in self._live.last_edge:
            return self._live.timeline.reading(name)
        return self._spare.reading(name)

    @property
    def mice(self) -> list[str]:
        return [seat for seat in COLOURS if self[seat].on and not self[seat].fault]

    def lend(self, live: LiveGame) -> None:
        self._live = live

    def take_back(self, levels: Mapping[str, bool]) -> None:
        for name in self._live.last_edge if self._live else ():
            self._spare.rest(name, levels.get(name, False))
        self._live = None

    def sense(self, events: Sequence[Edge | Lost | Heard], upto: int) -> list[Sensed]:
        self.upto = upto
        lent = self._live.last_edge if self._live else {}
        edges = (e for e in events if e.input in SENSORS and not isinstance(e, Heard))
        self._spare.add(edge for edge in edges if edge.input not in lent)
        sensed = self._live.sense(events, upto) if self._live else []
        return sensed + [event for event in self._spare.advance(upto) if event.input not in lent]

    def needs(self) -> int | None:
        return earliest(self._spare.needs(), self._live.needs() if self._live else None)
