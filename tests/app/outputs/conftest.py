import pytest

from tests.app.outputs.playroom import Playroom
from tests.devices.audio.conftest import plugin, room

__all__ = ["plugin", "room"]


@pytest.fixture
def playroom(room, monkeypatch, tmp_path):
    playroom = Playroom(room, monkeypatch, tmp_path)
    yield playroom
    playroom.close()
    playroom.usb.pull_all()
