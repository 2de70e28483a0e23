"""Which pins are read, for mats with two sensors a mouse and with one."""

import pytest
from gpiozero import Device, GPIOPinInUse
from gpiozero.pins.mock import MockFactory

from catbox.core.errors import Refusal
from catbox.core.inputs import INPUTS, OUTER
from catbox.devices.pins import backends, settings
from catbox.devices.pins.settings import DEFAULT_PINS, Input, Pins, wiring


def test_by_default_every_input_has_its_own_pin():
    assert {name: wire.pin for name, wire in wiring({}, ()).items()} == DEFAULT_PINS
    assert len(set(DEFAULT_PINS.values())) == len(INPUTS)


@pytest.mark.parametrize(
    ("inputs", "reserved", "left_out"),
    [
        ({"start": Input(pin=4)}, (), {"red_outer"}),
        ({}, (21,), {"white_outer"}),
        ({mouse: Input(pin=DEFAULT_PINS[mouse]) for mouse in OUTER}, (), set(OUTER.values())),
        ({"red": Input(pin=5), "red_outer": Input()}, (), set()),
        ({"red": Input(sensor="infrared")}, (), set()),
        ({"red_outer": Input(pin=27)}, (), {"yellow_outer"}),
        (
            {"blue": Input(enabled=False), "red_outer": Input(enabled=False)},
            (),
            {"blue", "red_outer"},
        ),
    ],
)
def test_what_is_left_out(inputs, reserved, left_out):
    assert set(INPUTS) - wiring(inputs, reserved).keys() == left_out


def test_a_sound_card_on_the_header_keeps_its_pins(tmp_path, monkeypatch):
    (tmp_path / "soc/soc:sound/sound/card0").mkdir(parents=True)
    monkeypatch.setattr(settings, "PLATFORM", tmp_path)
    assert set(INPUTS) - wiring({}, ()).keys() == {"blue_outer", "purple_outer", "white_outer"}


def test_a_busy_pin_stops_the_box_only_if_it_was_asked_for(monkeypatch):
    class WithAThermometer(MockFactory):
        def pin(self, name, **options):
            if str(name).removeprefix("GPIO") == "4":
                raise GPIOPinInUse("pin 4 is in use")
            return super().pin(name, **options)

    monkeypatch.setattr(Device, "pin_factory", WithAThermometer())
    source = backends.open_pins(Pins("gpiozero"), wiring({}, ()))
    assert set(source.lines) == set(INPUTS) - set(OUTER.values())
    source.close()
    with pytest.raises(Refusal, match="pin 4 is in use"):
        backends.open_pins(Pins("gpiozero"), wiring({"red_outer": Input(pin=4)}, ()))
