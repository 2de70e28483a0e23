import pytest

from tests.outputs.playroom import Playroom
from tests.voice.conftest import plugin, room

__all__ = ["plugin", "room"]


@pytest.fixture
def playroom(room, monkeypatch, tmp_path):
    playroom = Playroom(room, monkeypatch, tmp_path)
    yield playroom
    playroom.close()
    playroom.usb.pull_all()
