"""A back end that cannot work says why."""

import sys

import pytest

from catbox.core.errors import Refusal
from catbox.devices.pins.backends import open_pins, why_not_rpigpio
from catbox.devices.pins.settings import Pins, Wire

PI_4, PI_5 = "Raspberry Pi 4 Model B Rev 1.4", "Raspberry Pi 5 Model B Rev 1.0"


@pytest.mark.parametrize(
    ("packages", "kernel", "board", "reason"),
    [
        ([], "6.1.0", PI_4, "not installed"),
        (["RPi.GPIO", "rpi_lgpio"], "6.1.0", PI_4, "clash"),
        (["RPi.GPIO"], "6.1.0-rpi7", PI_5, "Pi 5"),
        (["RPi.GPIO"], "6.6.20+rpt-rpi-v8", PI_4, "kernel 6.6"),
        (["RPi.GPIO"], "6.12.25", PI_4, "kernel 6.6"),
    ],
)
def test_rpigpio_is_refused_where_it_cannot_work(packages, kernel, board, reason):
    assert reason in why_not_rpigpio(packages, kernel, board)


def test_rpigpio_is_allowed_on_an_old_kernel_and_its_stand_in_anywhere():
    assert why_not_rpigpio(["RPi.GPIO"], "5.15.84-v8+", PI_4) is None
    assert why_not_rpigpio(["rpi-lgpio"], "6.12.25", PI_5) is None


def test_a_missing_chip_gives_one_line_that_points_to_the_simulator():
    with pytest.raises(Refusal, match=r"With gpiod or lgpio or rpigpio: .*--sim") as refusal:
        open_pins(Pins(chip="no such label"), {"red": Wire(5, True, "up")})
    assert "\n" not in str(refusal.value)


def test_a_pin_that_the_board_lacks_is_named():
    with pytest.raises(Refusal, match="pin 99, for red"):
        open_pins(Pins(backend="mock"), {"red": Wire(99, True, "up")})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has GPIO chips")
def test_a_file_that_is_no_chip_is_passed_over(tmp_path):
    from catbox.devices.pins.chips import find_chip

    (tmp_path / "gpiochip0").touch()
    with pytest.raises(Refusal, match="a Pi's header is not here"):
        find_chip(None, tmp_path)
