import pytest

from tests.devices.displays.desk import Desk, Usb


@pytest.fixture
def usb(tmp_path):
    (tmp_path / "dev").mkdir()
    socket = Usb(tmp_path / "dev")
    yield socket
    socket.pull_all()


@pytest.fixture
def open_desk(usb):
    desks = []
    yield lambda *settings: desks.append(Desk(usb, *settings)) or desks[-1]
    for desk in desks:
        desk.output.close()
