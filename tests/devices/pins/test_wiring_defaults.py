"""Which pins are read, for mats with two sensors a mouse and with one."""

import pytest

from catbox.core.inputs import INPUTS, OUTER
from catbox.devices.pins.settings import DEFAULT_PINS, Input, wiring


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
