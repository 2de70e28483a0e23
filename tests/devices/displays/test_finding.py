"""Which ports count as displays, and what the settings may say of them."""

from types import SimpleNamespace

import msgspec
import pytest

from catbox.devices.displays.finding import UsbPort, find, recognise, usb_ports
from catbox.devices.displays.settings import DisplaySettings


@pytest.mark.parametrize(
    ("usb_id", "product", "model"),
    [
        ("239a:0001", "Adafruit Industries", ("adafruit", 16, 2, 9600)),
        ("0403:fa00", "MX2 MX3 MX6", ("matrix_orbital", 20, 2, 19200)),
        ("0403:fa03", "VK204-24-USB", ("matrix_orbital", 20, 4, 19200)),
        ("1b3d:0127", "LK162-12", ("matrix_orbital", 16, 2, 19200)),
        ("2e8a:0005", "catbox display 16x8", ("line", 16, 8, 115200)),
        ("2341:8036", "catbox display 40x2", ("line", 40, 2, 115200)),
        ("2e8a:0005", "catbox display 00x0", None),
        ("2e8a:0005", "Board in FS mode", None),
        ("239a:0001", "", None),
        ("239a:800c", "Adafruit Industries", None),
        ("1b3d:01f0", "GTT43A", None),
        ("0403:6001", "LK204-25", None),
    ],
)
def test_recognition(usb_id, product, model):
    assert recognise(usb_id, product) == model


def test_settings_resize_a_kind_and_a_named_port_has_the_last_word(tmp_path):
    one, two = tmp_path / "ttyACM0", tmp_path / "ttyACM1"
    two.touch()
    (tmp_path / "by-id").symlink_to(two)
    ports = [UsbPort(str(path), "239a:0001", "Adafruit Industries") for path in (one, two)]
    settings = [
        DisplaySettings("serlcd", str(tmp_path / "by-id"), baud=19200),
        DisplaySettings("adafruit", columns=20, rows=4),
        DisplaySettings("cd5220", str(tmp_path / "absent")),
    ]
    assert find(settings, ports) == {
        str(one): ("adafruit", 20, 4, 9600),
        str(two): ("serlcd", 16, 2, 19200),
    }


def test_pyserials_list_is_read_and_ports_off_usb_are_passed_over(tmp_path, monkeypatch):
    listed = [
        SimpleNamespace(device="/dev/ttyAMA0", vid=None, pid=None, product=None),
        SimpleNamespace(device="/dev/ttyACM0", vid=0x239A, pid=1, product=None),
    ]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: listed)
    (tmp_path / "ttyACM0").touch()
    assert usb_ports(tmp_path) == [("/dev/ttyACM0", "239a:0001", "")]


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"port": "/dev/ttyUSB0"}, "kind"),
        ({"kind": "serlcd"}, "needs a port"),
        ({"kind": "line", "port": "ttyUSB0"}, "whole path"),
        ({"kind": "line", "port": "/dev/tty\0"}, "whole path"),
        ({"kind": "cd5220", "port": "/dev/ttyUSB0", "rows": 4}, "at most 20 columns and 2 rows"),
        ({"kind": "line", "columns": 8}, ">= 16"),
        ({"kind": "line", "baud": 1200}, "baud"),  # which sends many boards to their bootloader
    ],
)
def test_bad_settings_are_refused(given, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint):
        msgspec.convert(given, DisplaySettings)
