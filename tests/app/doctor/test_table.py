"""What is plugged in: the sensors, the speaker and the displays."""

import os
import select
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from catbox.app.assembly import Plan
from catbox.app.doctor.system import System
from catbox.core.time import MS
from catbox.devices.displays.finding import UsbPort
from catbox.games.kitty.setup.checks import check_mat
from catbox.games.kitty.setup.simulated_mat import Contact, SimulatedMat
from catbox.runtime.locks import lock_pins
from catbox.settings.model import Settings
from tests.table import Table


def put_down(pi, name):
    pi.mat.reach = 0
    pi.mat.move(name, True)
    pi.mat.probe.watch({})


def test_each_mouse_is_reported_with_its_pin(pi):
    put_down(pi, "green")
    assert "GPIO12 (header pin 32) reads a mouse" in pi.says("green")
    assert "reads no mouse" in pi.says("red")
    assert pi.troubles() == []


@pytest.mark.parametrize("name", ["bowl", "start"])
def test_a_bowl_or_a_button_that_is_stuck_down(pi, name):
    put_down(pi, name)
    assert pi.trouble().startswith(f"warn {name}")
    assert "It reads as" in pi.trouble()


def test_a_chattering_sensor(pi):
    pi.mat = SimulatedMat({"blue": Contact(13, bounce_ms=tuple(range(10, 4010, 10)))})
    put_down(pi, "blue")
    assert pi.trouble().startswith("fail blue: It keeps changing by itself, on GPIO13")


def test_a_light_sensor_with_a_wire_off(pi):
    pi.settings('[inputs.red]\nsensor = "light"\n[inputs.blue]\nsensor = "light"')
    pi.mat = SimulatedMat({"red": Contact(5, on=False, off=True)})
    assert pi.trouble().startswith("fail blue: Nothing is connected to GPIO13")


def test_while_the_service_holds_the_pins_it_points_to_the_page(pi):
    name = f"catbox-test-{os.getpid()}"

    @contextmanager
    def locked_probe(pins):
        with lock_pins(name):
            yield pi.mat.probe

    pi.open_probe = locked_probe
    with lock_pins(name):
        assert "/upkeep" in pi.says("sensors")
        assert pi.troubles() == []


def asked(table):
    """What the doctor would mend, as told by a running box."""
    rig = SimpleNamespace(box=table.box, plan=Plan(pins="real"))
    return {each.check: each.found for each in check_mat(System(rig=rig), Settings()) if each.cure}


def test_a_running_box_tells_of_a_chattering_sensor():
    table = Table()
    assert asked(table) == {}
    table.move("blue", True, bounce=range(2 * MS, 4002 * MS, 2 * MS))
    table.wait(2000)
    assert asked(table) == {"blue": "It keeps changing by itself, on GPIO13."}


def test_a_running_box_tells_of_no_input_during_a_throw():
    table = Table()
    table.start("red")
    table.until_one()
    assert asked(table) == {"sensors": "A throw is under way."}


@pytest.mark.parametrize(
    ("unplugged", "device", "words"),
    [
        ("9", "", "goes to Speaker"),
        ("2", "", "headphone socket"),
        ("02", "", "HDMI"),
        ("012", "", "no speaker"),
        ("9", "plughw:CARD=Speaker,DEV=0", "goes to plughw:CARD=Speaker"),
        ("9", "hw:2,0", "goes to hw:2,0"),
        ("2", "plughw:CARD=Speaker", "Speaker is not there"),
        ("9", "bluealsa:DEV=00:11:22:33:44:55", "Bluetooth"),
    ],
)
def test_the_speaker(pi, unplugged, device, words):
    pi.remove(f"/dev/snd/pcmC[{unplugged}]D0p")
    pi.settings(f'[sound]\ndevice = "{device}"' if device else "")
    assert words in pi.says("sound")


def test_a_display_is_recognised_and_guarded_from_modem_manager(pi):
    pi.ports = [UsbPort("/dev/ttyACM0", "239a:0001", "Adafruit Industries")]
    port = pi.put("/dev/ttyACM0")
    assert "ttyACM0 is a display: adafruit, 16x2" in pi.says("displays")
    pi.put("/proc/77/comm", "ModemManager\n")
    assert "sudo apt remove modemmanager" in pi.trouble()
    port.chmod(0o600)
    assert pi.troubles()[0].startswith("fail permissions")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('kind = "serlcd"\nport = "/dev/serial/by-id/gone"', "/dev/serial/by-id/gone is not there"),
        ('kind = "adafruit"', "adafruit is not there"),
    ],
)
def test_a_display_in_the_settings_that_is_not_there(pi, settings, words):
    pi.settings(f"[[displays]]\n{settings}")
    assert words in pi.trouble()


def test_an_unknown_port_is_listed_and_hears_nothing(pi):
    far, near = os.openpty()
    (pi.root / "dev/ttyUSB0").symlink_to(os.ttyname(near))
    pi.ports = [UsbPort("/dev/ttyUSB0", "1a86:7523", "USB Serial\x1b[2J")]
    try:
        assert r"(1a86:7523, 'USB Serial\x1b[2J') is unknown" in pi.says("displays")
        assert select.select([far], [], [], 0)[0] == []
    finally:
        os.close(far)
        os.close(near)
