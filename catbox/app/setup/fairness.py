"""Making the seats alike: where each sensor lets go of its mouse, and how slow each one is."""

from collections.abc import Callable, Collection, Mapping
from statistics import fmean, median
from typing import Any, Protocol

from catbox.app.setup.learner import REST, Puzzle
from catbox.app.setup.probe import Probe
from catbox.core.time import SECOND, to_ms
from catbox.devices.pins.settings import Input
from catbox.games.kitty.bodies.allowance import allowance_ms
from catbox.games.kitty.bodies.layout import RUN, aim

SLIDES, LIGHT_SLIDES = 3, 5  # a photoresistor lets go less surely
PATIENCE = 60 * SECOND
# How far from its aim a sensor may be left, in mm. Late is worse: the rim can pin a mouse that
# has escaped before the sensor has let go, and then there is no edge to allow for.
EARLY, LATE = 2.0, 1.5
EARLIEST = RUN - 3  # a mouse is still slow there, so a misreading costs more
FLASHES = 9
SLOWEST_LAG_MS = 100  # a photoresistor that takes longer only just sees the flash

Flash = Callable[[bool], int]  # lights the die or puts it out, and tells when that was


class Parent(Protocol):
    """Whoever is at the mat."""

    def put_back(self, name: str) -> None: ...

    def slide_out(self, name: str) -> None: ...

    def read_scale(self, name: str) -> float | None:
        """Stop sliding, and say where the rump is. None gives up on this mouse."""

    def move_sensor(self, name: str, outwards: int) -> bool:
        """Whether they did."""


def misplaced_by(sensor: Input, lets_go_mm: float) -> int:
    """How many mm outwards a sensor should be moved, or 0 if it will do."""
    late = lets_go_mm - aim(sensor.sensor)
    return 0 if -EARLY <= late <= LATE and lets_go_mm >= EARLIEST else -round(late)


def towards(outwards: int) -> str:
    return f"{abs(outwards)} mm towards the {'circle' if outwards > 0 else 'middle'}"


def own_lag_ms(name: str, sensor: Input) -> float:
    """A sensor's lag, less the allowance that an earlier set-up put into it."""
    lag = sensor.timing(name).lag_ms
    if sensor.lag_ms is None or sensor.lets_go_mm is None:
        return lag
    return lag - allowance_ms(sensor.lets_go_mm)


class Fairness:
    """Measures the mice's sensors, whose pins are known."""

    def __init__(self, sensors: Mapping[str, Input], probe: Probe, parent: Parent) -> None:
        self._sensors, self._probe, self._parent = sensors, probe, parent
        self._wires = {name: sensor.wire(name) for name, sensor in sensors.items()}
        self._lets_go: dict[str, float] = {}
        self._lags: dict[str, float] = {}
        probe.watch({wire.pin: wire.pull for wire in self._wires.values()})

    def slide(self, name: str) -> float | None:
        """Where on its scale a sensor lets go, after any move that the parent agreed to."""
        readings: list[float] = []
        willing = True
        while len(readings) < (LIGHT_SLIDES if name in self.photoresistors else SLIDES):
            if (reading := self._slide_once(name)) is None:
                return None
            readings.append(reading)
            outwards = misplaced_by(self._sensors[name], fmean(readings))
            if outwards and willing and (willing := self._parent.move_sensor(name, outwards)):
                readings.clear()
        self._lets_go[name] = round(fmean(readings), 1)
        return self._lets_go[name]

    @property
    def photoresistors(self) -> list[str]:
        return [name for name, sensor in self._sensors.items() if sensor.sensor == "light"]

    def time_lags(self, flash: Flash) -> dict[str, float]:
        """Each photoresistor's own lag, from flashes of the die under the bowl."""
        flashes = [self._flash_once(flash) for _ in range(FLASHES)]
        self._lags = {name: median(each[name] for each in flashes) for name in self.photoresistors}
        return self._lags

    def inputs(self) -> dict[str, dict[str, Any]]:
        """What to change under [inputs]."""
        inputs: dict[str, dict[str, Any]] = {}
        for name in {**self._lets_go, **self._lags}:
            sensor = self._sensors[name]
            lag = self._lags.get(name, own_lag_ms(name, sensor))
            lets_go = self._lets_go.get(name, sensor.lets_go_mm)
            inputs[name] = (
                {"lag_ms": round(lag, 1)}
                if lets_go is None
                else {"lag_ms": round(lag + allowance_ms(lets_go), 1), "lets_go_mm": lets_go}
            )
        return inputs

    def _slide_once(self, name: str) -> float | None:
        self._parent.put_back(name)
        self._await_rest(name)
        self._parent.slide_out(name)
        if self._until([name], on=False) is None:
            raise Puzzle(
                "Its sensor never let go. Move it towards the middle, or turn its dial a little."
            )
        return self._parent.read_scale(name)

    def _flash_once(self, flash: Flash) -> dict[str, float]:
        names = self.photoresistors
        if self._until(names, on=True) is None:
            raise Puzzle("Not every sensor went dark. Lay a towel over the bowl.")
        self._probe.listen(2 * REST)
        try:
            lit = flash(True)
            seen = self._until(names, on=False, patience=SECOND) or {}
        finally:
            flash(False)
        lags = {name: to_ms(at - lit) for name, at in seen.items()}
        if len(lags) < len(names) or not all(0 <= ms <= SLOWEST_LAG_MS for ms in lags.values()):
            raise Puzzle(
                "Not every sensor saw the die flash. Take the mice off, and raise `brightness` "
                "under [die]."
            )
        return lags

    def _await_rest(self, name: str) -> None:
        """A mouse that was stopped just where its sensor lets go may flicker."""
        pin = self._wires[name].pin
        deadline = self._probe.clock.now() + PATIENCE
        while self._probe.clock.now() < deadline and self._until([name], on=True) is not None:
            if all(change.pin != pin for change in self._probe.listen(2 * REST)):
                return
        raise Puzzle(
            "Its sensor does not hold the mouse on its place. Move it outwards, or closer to "
            "the surface."
        )

    def _until(
        self, names: Collection[str], *, on: bool, patience: int = PATIENCE
    ) -> dict[str, int] | None:
        wires = {name: self._wires[name] for name in names}
        levels = {wire.pin: on != wire.active_low for wire in wires.values()}
        if (changed := self._probe.until(levels, patience)) is None:
            return None
        return {name: changed[wire.pin] for name, wire in wires.items() if wire.pin in changed}
