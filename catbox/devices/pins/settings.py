"""Which pin each sensor and button is on, and how it behaves."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from catbox.core.debounce import Sensor
from catbox.core.inputs import BOWL, INPUTS, OUTER

# BCM numbers, clear of SPI, I2C and the UART. The wiring pictures are drawn from these.
DEFAULT_PINS = {
    "red": 5,
    "yellow": 6,
    "green": 12,
    "blue": 13,
    "purple": 17,
    "white": 22,
    "bowl": 23,
    "start": 24,
    "undo": 25,
    "pick": 26,
    "red_outer": 4,
    "yellow_outer": 27,
    "green_outer": 16,
    "blue_outer": 19,  # these three are also those of an I2S sound card
    "purple_outer": 20,
    "white_outer": 21,
}
PHOTORESISTOR_LAG_MS = 25
PLATFORM = Path("/sys/devices/platform")

Pull = Literal["up", "down", "none"]
SensorKind = Literal["reed", "hall", "infrared", "light", "switch"]


class Wire(NamedTuple):
    """All that a pin back end needs to know of an input."""

    pin: int
    active_low: bool
    pull: Pull
    optional: bool = False  # nobody asked for it, and the game plays without it


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """One sensor or button."""

    pin: Annotated[int, Meta(ge=0, le=511)] | None = None
    """Its BCM number."""
    enabled: bool = True
    """Whether its pin is read at all."""
    sensor: SensorKind = "reed"
    """Its kind; "light" is a photoresistor, which is late and fooled by shade."""
    active: Literal["low", "high"] = "low"
    """The pin's level with the mouse on, the bowl down or the button pressed."""
    pull: Pull | None = None
    """The Pi's own resistor; unless set, against `active`."""
    lag_ms: Annotated[float, Meta(ge=-100, le=500)] | None = None
    """How late the sensor reports; unless set, 25 for "light", else 0."""
    settle_ms: Annotated[float, Meta(gt=0, le=500)] | None = None
    """Edges closer than this are one move; unless set, 30, or 80 for the bowl."""
    shadow: bool | None = None
    """Whether the bowl's shadow reads as a mouse; unless set, only "light"."""
    lets_go_mm: Annotated[float, Meta(ge=0, le=40)] | None = None
    """Where the sensor was once measured to let go; `lag_ms` allows for it."""

    def wire(self, name: str) -> Wire:
        low = self.active == "low"
        pin = DEFAULT_PINS[name] if self.pin is None else self.pin
        optional = self.pin is None and name in OUTER.values()
        return Wire(pin, low, self.pull or ("up" if low else "down"), optional)

    def timing(self, name: str) -> Sensor:
        light = self.sensor == "light"
        return Sensor(
            settle_ms=self.settle_ms or (80 if name == BOWL else 30),
            lag_ms=PHOTORESISTOR_LAG_MS * light if self.lag_ms is None else self.lag_ms,
            shadow=light if self.shadow is None else self.shadow,
        )


def sound_card_pins() -> tuple[int, ...]:
    """Those of a sound card on the header, which reading them would silence until the next boot."""
    return (18, 19, 20, 21) if any(PLATFORM.glob("soc*/*:sound/sound/card*")) else ()


def wiring(inputs: Mapping[str, Input], reserved: Collection[int]) -> dict[str, Wire]:
    """The wire of each input that is to be read. `reserved` are the pins of other devices.

    An outer sensor with no pin of its own gives way to anything else on its usual pin. It is also
    left out if the settings give its mouse a pin and never mention it: that mat has no such sensor.
    """
    given = {name: inputs.get(name, Input()) for name in INPUTS}
    wires = {name: each.wire(name) for name, each in given.items() if each.enabled}
    reserved = (*reserved, *sound_card_pins())
    for mouse, outer in OUTER.items():
        if outer in wires and wires[outer].optional:
            others = (wire.pin for name, wire in wires.items() if name != outer)
            absent = outer not in inputs and given[mouse].pin is not None
            if absent or wires[outer].pin in (*reserved, *others):
                del wires[outer]
    return wires


class Pins(Struct, frozen=True, forbid_unknown_fields=True):
    """How the pins are read."""

    backend: Literal["auto", "gpiod", "lgpio", "rpigpio", "gpiozero", "mock"] = "auto"
    """With "gpiozero", the choice is left to GPIOZERO_PIN_FACTORY."""
    chip: str | None = None
    """A GPIO chip's label or path; unless set, the Pi's header."""
