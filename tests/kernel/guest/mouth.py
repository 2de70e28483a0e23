"""The Cat's voice: the calls, played into the loopback cable that the box listens to."""

import time
from pathlib import Path

import alsaaudio

LISTENING = Path("/proc/asound/Loopback/pcm0c/sub0/status")


class Mouth:
    """The cable takes its rate from the end that opens first, as a microphone has its own."""

    def __init__(self, rate):
        self._rate = rate
        self._card = alsaaudio.PCM(
            device="hw:CARD=Loopback,DEV=1",
            rate=rate,
            channels=1,
            periodsize=rate // 50,
            periods=150,
        )

    def wait_until_listened_to(self):
        while "RUNNING" not in LISTENING.read_text():
            time.sleep(0.1)

    def say(self, key, then=lambda: None):
        """Returns when the call began, in ms. `then` is called 600 ms after that."""
        sound = Path(f"/rig/calls/{key}.{self._rate}").read_bytes().ljust(4 * self._rate, b"\0")
        self._card.write(sound)  # it all fits in the buffer, so this returns as the stream starts
        began = time.monotonic()
        time.sleep(0.6)
        then()
        time.sleep(max(began + 1.8 - time.monotonic(), 0))
        self._card.drop()
        return began * 1000

    def close(self):
        self._card.close()
