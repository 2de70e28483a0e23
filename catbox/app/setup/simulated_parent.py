"""A simulated parent, who slides simulated mice and reads the scale no better than a real one."""

from collections.abc import Mapping
from random import Random

from catbox.app.setup.simulated_mat import SimulatedMat
from catbox.core.time import SECOND, from_ms
from catbox.devices.pins.settings import Input
from catbox.games.kitty.bodies import assumed
from catbox.games.kitty.bodies.layout import Layout
from catbox.games.kitty.bodies.sensor import FittedSensor


class SimulatedParent:
    def __init__(self, mat: SimulatedMat, sensors: dict[str, FittedSensor], random: Random) -> None:
        """The `sensors` are changed as they are moved."""
        self._mat, self._sensors, self._random = mat, sensors, random
        self._began = 0

    @classmethod
    def who_built(cls, mat: SimulatedMat, inputs: Mapping[str, Input]) -> "SimulatedParent":
        random = Random(0)
        sensors = {
            name: FittedSensor.bought(Layout(kind=given.sensor), random)
            for name, given in inputs.items()
        }
        return cls(mat, sensors, random)

    def put_back(self, name: str) -> None:
        self._mat.move(name, True)

    def slide_out(self, name: str) -> None:
        sensor, self._began = self._sensors[name], self._mat.clock.now()
        sliding = round(max(0, sensor.lets_go(self._random)) / assumed.SLIDE * SECOND)
        self._mat.move_at(name, False, self._began + sliding + from_ms(sensor.lag_ms))

    def read_scale(self, name: str) -> float:
        slid = (self._mat.clock.now() - self._began) / SECOND * assumed.SLIDE
        stopped = slid + self._random.uniform(*assumed.OVERSHOOT)
        return round(stopped + self._random.uniform(*assumed.MISREADING))

    def move_sensor(self, name: str, outwards: int) -> bool:
        slip = self._random.uniform(*assumed.MOVING)
        self._sensors[name] = self._sensors[name].moved(outwards + slip)
        return True

    def cover_die(self) -> None:
        for name, sensor in self._sensors.items():
            self._mat.move(name, sensor.part.shadow)

    def flash(self, lit: bool) -> int:
        """What the die does under the bowl."""
        now = self._mat.clock.now()
        for name, sensor in self._sensors.items():
            if sensor.part.shadow:
                late = sensor.lag_ms + self._random.uniform(*assumed.FLASH_MS)
                self._mat.move_at(name, not lit, now + from_ms(late))
        return now
