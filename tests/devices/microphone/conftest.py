import pytest

from catbox.core.errors import Refusal
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.settings import MicrophoneSettings
from tests.devices.audio.conftest import plugin, room  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def recogniser():
    """The first run fetches the model."""
    try:
        return load_recogniser(MicrophoneSettings())
    except Refusal as refusal:
        pytest.skip(str(refusal))
