import subprocess
from pathlib import Path

import pytest

from catbox.core.time import SECOND
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.voice import Voice
from tests.devices.audio.room import Room


@pytest.fixture(scope="session")
def plugin(tmp_path_factory):
    if not Path("/usr/include/alsa/asoundlib.h").exists():
        pytest.skip("the simulated card needs a C compiler and libasound2-dev")
    built = tmp_path_factory.mktemp("plugin") / "room.so"
    source = Path(__file__).with_name("card.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-DPIC", "-o", built, source, "-lasound"], check=True)
    return built


@pytest.fixture
def room(tmp_path, plugin, monkeypatch):
    room = Room(tmp_path, plugin)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(room.config))
    monkeypatch.setattr("catbox.devices.audio.finding.ROOT", tmp_path)
    for desktop in ("XDG_RUNTIME_DIR", "PULSE_SERVER"):
        monkeypatch.delenv(desktop, raising=False)
    yield room
    if room.voice:
        room.voice.close()


@pytest.fixture
def time_waits(monkeypatch):
    """The virtual clock stands still while espeak-ng works."""
    monkeypatch.setattr("catbox.devices.audio.speech_output.GRACE", 60 * SECOND)


@pytest.fixture(scope="session")
def voice():
    return Voice(SoundSettings())
