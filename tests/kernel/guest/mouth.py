"""The Cat's voice: shipped clips, played into the loopback cable that the box listens to."""

import time
import wave
from importlib.resources import files
from pathlib import Path

import alsaaudio

RATE = 16_000
LISTENING = Path("/proc/asound/Loopback/pcm0c/sub0/status")


def wait_until_listened_to():
    while "RUNNING" not in LISTENING.read_text():
        time.sleep(0.1)


def say(key, then=lambda: None):
    """Returns when the clip began, in ms. `then` is called 600 ms after that."""
    with wave.open(str(files("catbox.devices.audio") / "clips" / f"{key}.wav")) as clip:
        sound = clip.readframes(clip.getnframes()).ljust(2 * 2 * RATE, b"\0")
    device = "hw:CARD=Loopback,DEV=1"
    card = alsaaudio.PCM(device=device, rate=RATE, channels=1, periodsize=RATE // 50, periods=150)
    card.write(sound)  # it all fits in the buffer, so this returns as the stream starts
    began = time.monotonic()
    time.sleep(0.6)
    then()
    card.close()
    return began * 1000
