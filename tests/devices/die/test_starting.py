"""Finding the pixels, or saying why not."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from catbox.core.cues import Die, Tumble
from catbox.core.errors import Refusal
from catbox.core.receipt import Receipt
from catbox.devices.die.led_die import LedDie
from catbox.devices.die.settings import DieSettings
from catbox.devices.die.strips import open_strip
from tests.devices.die.spi import Pixels


@pytest.mark.skipif(Path(DieSettings().device).exists(), reason="this machine has SPI")
def test_with_no_spi_and_no_settings_there_is_no_die():
    assert not DieSettings().is_wanted
    assert DieSettings(driver="spi").is_wanted


def test_a_die_that_is_off_is_left_alone(tmp_path):
    assert not DieSettings(driver="off", device=str(tmp_path)).is_wanted


def test_a_missing_die_is_explained_once_and_used_when_it_comes(monkeypatch, tmp_path):
    die, notices = LedDie(DieSettings(device=str(tmp_path / "spidev0.0"))), []
    roll = Die("red", Receipt(0))
    die.open(notices.append)
    die.show(Tumble(), 0)
    assert die.tick(0) is None
    assert not die.will_sign(roll)
    [notice] = notices
    assert "raspi-config" in notice.text

    pixels = Pixels(monkeypatch, tmp_path, lambda: 0)
    die.show(Tumble(), 0)
    die.tick(0)
    assert die.will_sign(roll)
    assert pixels.lit


def test_a_file_that_is_not_a_bus_is_refused_and_untouched(tmp_path):
    file = tmp_path / "notes"
    file.write_text("keep")
    with pytest.raises(Refusal, match=r"Check `device` under \[die\]"):
        open_strip(DieSettings(device=str(file)))
    assert file.read_text() == "keep"


def test_missing_libraries_are_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "neopixel_spi", None)
    with pytest.raises(Refusal, match=r"needs neopixel_spi\. Run: pip install .\.\[pi\]"):
        open_strip(DieSettings(device=str(tmp_path)))


def test_a_bus_that_dies_fails_the_roll_and_comes_back_with_no_stale_one(monkeypatch, tmp_path):
    pixels = Pixels(monkeypatch, tmp_path, lambda: 0)
    die, receipt = LedDie(DieSettings(device=str(pixels.device))), Receipt(0)
    die.open(print)
    pixels.dead = True
    die.show(Die("green", receipt), 0)
    with pytest.raises(OSError, match="shutdown"):
        die.tick(0)
    die.close()
    assert receipt.failed

    pixels.dead = False
    die.open(print)
    die.tick(0)
    assert pixels.lit == []
    die.show(Die("yellow", Receipt(0)), 0)
    die.tick(0)
    assert len(pixels.lit) == 2


def test_the_pins_it_takes():
    assert next(iter(DieSettings().pins())) == 10
    assert set(DieSettings().pins()) == {7, 8, 9, 10, 11}
    assert set(DieSettings(device="/dev/spidev1.0").pins()) == {18, 19, 20, 21}
    assert set(DieSettings(driver="classic", pin=21).pins()) == {21}
    assert DieSettings(driver="off").pins() == {}


def roll_with_the_classic_driver(board, init_result=0):
    """Blinka settles on a board as it is imported, so this takes a process of its own."""
    script = Path(__file__).with_name("classic_pi.py")
    done = subprocess.run(
        [sys.executable, script, str(init_result), board],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout)


def test_the_classic_driver_shows_the_roll_and_goes_dark():
    seen = roll_with_the_classic_driver("pi")
    red_in_grb = 0x004C00
    assert seen["notices"] == []
    assert seen["pin"] == 18
    assert seen["frames"][0] == seen["frames"][-1] == [0] * 7
    assert seen["frames"][-2] == [red_in_grb, 0, 0, 0, 0, 0, 0]


def test_the_classic_driver_without_root_says_so_and_is_not_started_twice():
    seen = roll_with_the_classic_driver("pi", init_result=-5)
    [notice] = seen["notices"]
    assert "sudo" in notice
    assert (seen["inits"], seen["frames"]) == (1, [])


@pytest.mark.skipif(Path("/proc/device-tree/model").exists(), reason="this may be a Pi")
def test_the_classic_driver_off_a_pi_says_what_to_try():
    [notice] = roll_with_the_classic_driver("laptop")["notices"]
    assert 'Try driver = "spi"' in notice
