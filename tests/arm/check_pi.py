"""The doctor, the pins and the die, through the Pi's own drivers. Each Pi boots once."""

import pytest

from catbox.core.inputs import INPUTS
from tests.arm.pi import ram_disk, survey

BOARDS = {
    "raspi3b": ("Raspberry Pi 3 Model B", "pinctrl-bcm2835"),
    "raspi4b": ("Raspberry Pi 4 Model B", "pinctrl-bcm2711"),
}


@pytest.fixture(scope="module")
def disk(installed):
    disk = ram_disk(installed("trixie"))
    yield disk
    disk.unlink()


@pytest.fixture(scope="module", params=BOARDS)
def model(request):
    return request.param


@pytest.fixture(scope="module")
def seen(installed, disk, model):
    return survey(installed("trixie"), disk, model)


def test_the_doctor_knows_the_board_and_reads_the_mat(seen, model):
    found = {each["check"]: each for each in seen["doctor"]["findings"]}
    assert seen["doctor"]["ok"], found
    assert found["board"]["found"].startswith(BOARDS[model][0])
    assert {found[check]["status"] for check in ("board", "kernel", "libraries")} == {"ok"}
    assert "reads a mouse" in found["red"]["found"] and "no mouse" in found["blue"]["found"]
    assert found.keys() >= set(INPUTS)


def test_gpiod_reads_every_pin_and_notices_edges_that_the_chip_lost(seen, model):
    pins = seen["pins"]
    assert (pins["backend"], pins["chip"]) == ("gpiod", BOARDS[model][1])
    assert pins["first"] == [["edge", name, name == "red"] for name in INPUTS]
    assert pins["then"] == [
        ["lost", "red"], ["edge", "red", False], ["lost", "blue"], ["edge", "blue", True],
    ]  # fmt: skip


def test_the_die_writes_through_spi_or_else_the_doctor_says_how_to_switch_it_on(seen, model):
    (spi,) = (each for each in seen["doctor"]["findings"] if each["check"] == "spi")
    if model == "raspi4b":  # QEMU's has no working SPI, and this box was set up by hand
        assert seen["die"] is None and "boot-settings.sh add" in spi["cure"]
        return
    die = seen["die"]
    assert (spi["status"], die["driver"]) == ("ok", "spi-bcm2835")
    assert die["signed"] and not die["errors"] and not die["notices"]
    assert die["sent"] >= 7 * 24, "a byte on the wire for each bit of seven pixels"


def test_the_box_starts_greets_a_mouse_and_stops_cleanly(seen):
    assert "Green, you are" in seen["box"]["said"] and "Traceback" not in seen["box"]["said"]
    assert seen["box"]["status"] == 0
