"""A whole set-up: which pins to watch, each input in turn, and the settings that follow."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from catbox.app.setup.learner import Learner, Learnt
from catbox.app.setup.probe import Probe
from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, COLOURS
from catbox.devices.pins.settings import Input, Pull, SensorKind
from catbox.games.kitty.bodies.allowance import allowance_ms
from catbox.settings.model import Settings

# Taking any other pin would cut off I2C, SPI, I2S or the serial console until the next boot.
PLAIN_PINS = (4, 5, 6, 12, 13, 16, 17, 22, 23, 24, 25, 26, 27)


class SetUp:
    def __init__(
        self,
        settings: Settings,
        probe: Probe,
        ask: Callable[[str, bool], None],
        sensor: SensorKind | None,
    ) -> None:
        """`sensor` is the kind under the mice, if it was given."""
        self._sensor = sensor
        self.learnt: dict[str, Learnt] = {}
        self._settings = settings
        self._before = {name: wire.pin for name, wire in settings.wires().items()}
        self._pulls = _pulls_to_try(settings, probe)
        self.learner = Learner(probe, self._pulls, ask)

    def learn(self, name: str) -> Learnt:
        taken = {learnt.pin for learnt in self.learnt.values()}
        if name == BOWL:  # its shadow gets there first
            taken |= {
                self._before[colour]
                for colour in COLOURS
                if colour not in self.learnt and self._known_to_be_fooled(colour)
            }
        self.learnt[name] = self.learner.learn(name, self._before[name], taken)
        return self.learnt[name]

    def displaced(self) -> dict[str, int]:
        """A spare pin for each input that was not learnt, and whose pin is another's after all."""
        taken = {learnt.pin for learnt in self.learnt.values()}
        rest = {name: pin for name, pin in self._before.items() if name not in self.learnt}
        # Crossed wires are likeliest, so the pins that were given up come first.
        pins = dict.fromkeys([*self._before.values(), *self._pulls])
        spare = (pin for pin in pins if pin not in taken and pin not in rest.values())
        return {name: next(spare) for name, pin in rest.items() if pin in taken}

    def shadowed(self) -> list[str]:
        """The mice whose sensors turned out to take the bowl for a mouse."""
        pins = self._before | {name: learnt.pin for name, learnt in self.learnt.items()}
        pins |= self.displaced()
        moved = self.learnt[BOWL].also_moved if BOWL in self.learnt else frozenset()
        return [
            colour
            for colour in COLOURS
            if pins[colour] in moved and not self._known_to_be_fooled(colour)
        ]

    def inputs(self) -> dict[str, dict[str, Any]]:
        """What to change under [inputs]."""
        inputs: dict[str, dict[str, Any]] = {}
        for name, (pin, active, pull, _, settle_ms, _) in self.learnt.items():
            inputs[name] = {"pin": pin, "active": active, "pull": pull, "settle_ms": settle_ms}
            if self._sensor and name in COLOURS:
                inputs[name] |= _as_kind(name, self._input(name), self._sensor)
        for name, pin in self.displaced().items():
            inputs[name] = {"pin": pin}
        for colour in self.shadowed():
            inputs.setdefault(colour, {})["shadow"] = True
        return inputs

    def mice(self) -> dict[str, Input]:
        """The sensors that were learnt under mice, as the settings will have them."""
        inputs = self.inputs()
        return {
            name: replace(self._input(name), **inputs[name])
            for name in COLOURS
            if name in self.learnt
        }

    def _input(self, name: str) -> Input:
        return self._settings.inputs.get(name, Input())

    def _known_to_be_fooled(self, colour: str) -> bool:
        if self._sensor and colour in self.learnt:
            return self._sensor == "light"
        return self._settings.kitty.sensor(colour).shadow


def _as_kind(name: str, before: Input, kind: SensorKind) -> dict[str, Any]:
    """A lag that set-up wrote for another kind of sensor must not outlive it."""
    if kind == before.sensor or before.lets_go_mm is None:
        return {"sensor": kind}
    lag = Input(sensor=kind).timing(name).lag_ms + allowance_ms(before.lets_go_mm)
    return {"sensor": kind, "lag_ms": round(lag, 1)}


def _pulls_to_try(settings: Settings, probe: Probe) -> dict[int, Pull]:
    """The pins in the settings, which must be free, and whichever plain ones are."""
    pulls = {wire.pin: wire.pull for wire in settings.wires().values()}
    probe.watch(dict(pulls))
    for pin in sorted({*PLAIN_PINS} - {*pulls, *settings.die.pins()}):
        with suppress(Refusal):
            probe.watch({pin: "up"})
            pulls[pin] = "up"
    return pulls
