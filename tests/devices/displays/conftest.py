import pytest

from tests.devices.displays.usb import Hub, Usb


@pytest.fixture
def usb(tmp_path):
    (tmp_path / "dev").mkdir()
    socket = Usb(tmp_path / "dev")
    yield socket
    socket.pull_all()


@pytest.fixture
def open_hub(usb):
    hubs = []
    yield lambda *settings: hubs.append(Hub(usb, *settings)) or hubs[-1]
    for hub in hubs:
        hub.output.close()
