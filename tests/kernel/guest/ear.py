"""Records the far end of the loopback card until stdin closes, then says when "One" sounded.

It shares no clockwork with catbox. A frame cannot be read before it is played, so of all the
reads near a word, the promptest one dates it.
"""

import json
import select
import sys
import time
from array import array
from pathlib import Path

import alsaaudio

RATE = 16_000
AUDIBLE = 328  # -40 dB


def record():
    card = alsaaudio.PCM(
        alsaaudio.PCM_CAPTURE,
        device="hw:CARD=Loopback,DEV=1",
        rate=RATE,
        channels=1,
        periodsize=RATE // 125,
        periods=500,
    )
    sound, reads = bytearray(), []
    print("listening", flush=True)
    while not select.select([sys.stdin], [], [], 0)[0]:
        count, data = card.read()
        now = time.monotonic()
        assert count >= 0, "the recording has a gap"
        sound += data
        reads.append((len(sound) // 2, now))
    return bytes(sound), reads


def onsets(sound):
    """At full volume the loopback is exact, so the word is found by its bytes."""
    word = Path(f"/rig/calls/call_1.{RATE}").read_bytes()
    samples, middle, found = array("h", sound), len(word) // 4 * 2, -1
    while (found := sound.find(word[middle : middle + 400], found + 1)) >= 0:
        early = (found - middle) // 2 - RATE // 20
        assert not any(samples[early : early + RATE // 50]), "there is no silence before the word"
        yield next(n for n in range(early, len(samples)) if abs(samples[n]) >= AUDIBLE)


def time_of(frame, reads):
    return min(at + (frame - upto) / RATE for upto, at in reads if abs(upto - frame) < RATE)


sound, reads = record()
print(json.dumps([time_of(frame, reads) * 1000 for frame in onsets(sound)]))
