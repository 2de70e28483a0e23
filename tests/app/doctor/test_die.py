"""SPI, the core clock and the fight between the LEDs and the sound."""

import pytest

from catbox.app.doctor.system import User
from tests.app.doctor.conftest import CONFIG_TXT


@pytest.mark.parametrize("model", ["3 Model B", "3 Model A Plus", "Zero 2 W", "4 Model B", "400"])
def test_the_cure_for_a_wandering_core_clock_works(pi, model):
    pi.be(model)
    pi.boot("[cm4]\notg_mode=1\n")
    assert "boot-settings.sh add /boot/firmware/config.txt" in pi.trouble()
    pi.boot("[cm4]\notg_mode=1\n" + CONFIG_TXT)
    assert pi.troubles() == []


def test_a_pi_5_needs_no_fixed_clock(pi):
    pi.be("5 Model B Rev 1.0")
    pi.boot("")
    assert pi.troubles() == []


@pytest.mark.parametrize(
    ("text", "steady"),
    [
        ("core_freq_min=500", True),
        ("\ufeffcore_freq_min=500\r\n", True),
        ("force_turbo=1", True),
        ("[pi3]\n[all]\ncore_freq_min=500", True),
        ("[pi3]\n[pi4]\ncore_freq_min=500", True),
        ("include extra.txt", True),
        ("include config.txt\ninclude absent.txt", False),
        ("core_freq=250", False),  # a Pi 3's cure
        ("#core_freq_min=500", False),
        ("core_freq_min=fast", False),
        ("core_freq_min=500\ncore_freq_min=200", False),
        ("[pi3]\ncore_freq_min=500", False),
        ("[pi400]\ncore_freq_min=500", False),
        ("[none]\n[pi4]\ncore_freq_min=500", False),
    ],
)
def test_config_txt_is_read_as_a_pi_4_reads_it(pi, text, steady):
    pi.put("/boot/firmware/extra.txt", "core_freq_min=500")
    pi.boot(text)
    assert ("fixes it at 500" in pi.says("core clock")) == steady


def test_an_older_system_keeps_config_txt_in_boot(pi):
    pi.remove("/boot/firmware/config.txt")
    pi.put("/boot/config.txt", "core_freq_min=500")
    assert "/boot/config.txt fixes it" in pi.says("core clock")


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("dtparam=i2c_arm=on,spi", "Restart"),
        ("#dtparam=spi=on", "boot-settings.sh"),
        ("dtparam=spi=on\ndtparam=spi=off", "boot-settings.sh"),
    ],
)
def test_no_spi(pi, line, cure):
    pi.remove("/dev/spidev0.0")
    pi.boot(f"core_freq_min=500\n{line}")
    assert cure in pi.trouble()
    pi.settings('[die]\ndriver = "off"')
    assert pi.troubles() == []


def test_a_pi_5s_boot_flash_is_never_offered_or_taken_for_the_die(pi):
    pi.be("5 Model B Rev 1.0")
    pi.boot("")
    pi.remove("/dev/spidev0.0")
    pi.put("/dev/spidev10.0")
    assert "boot-settings.sh" in pi.trouble() and "spidev10" not in pi.trouble()
    pi.settings('[die]\ndevice = "/dev/spidev10.0"')
    assert 'device = "/dev/spidev0.0"' in pi.trouble()


def test_a_wrong_bus_is_told_the_right_ones(pi):
    pi.settings('[die]\ndriver = "spi"\ndevice = "/dev/spidev9.9"')
    assert pi.trouble().startswith("fail spi")
    assert "/dev/spidev0.0" in pi.trouble()


@pytest.fixture
def classic(pi):
    pi.user = User(0, frozenset())
    pi.install("adafruit-circuitpython-neopixel")
    pi.install("rpi_ws281x")
    pi.settings('[die]\ndriver = "classic"\npin = 21')
    assert pi.troubles() == []
    return pi


def test_pwm_fights_the_headphone_socket(classic):
    classic.settings('[die]\ndriver = "classic"\npin = 18')
    assert classic.trouble().startswith("fail leds and sound: The die and the sound")


def test_pcm_fights_an_i2s_amplifier_and_spi_does_not(classic):
    classic.boot("core_freq_min=500\ndtoverlay=max98357a")
    assert "the same hardware" in classic.trouble()
    classic.settings("")
    assert classic.troubles() == []


def test_the_classic_driver_needs_root_and_an_older_pi(classic):
    classic.user = User(4242, frozenset({classic.root.stat().st_gid}))
    assert "needs root" in classic.trouble()
    classic.user = User(0, frozenset())
    classic.be("5 Model B Rev 1.0")
    assert "a Pi before the 5" in classic.trouble()
