"""A microphone that has one rate only, under the real libasound."""

from contextlib import closing

import numpy as np
import pytest

from catbox.core.time import MS, SECOND
from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.capture import Capture
from tests.devices.microphone.speaking import speak

RATES = [8_000, 16_000, 32_000, 44_100, 48_000]


def heard(room, rate, hertz):
    """A tone of 200 ms after a second. Returns the sound, and how late its start is dated."""
    room.card.rate, began = rate, room.now + SECOND
    tone = 10_000 * np.cos(2 * np.pi * hertz * np.arange(rate // 5) / rate)
    speak(room, tone.astype(np.int16), began)
    with closing(Capture("card", room.now)) as capture:
        pieces = []
        for _ in range(50):
            pieces.append(capture.read(room.now))
            room.freeze(31)
        sound = np.concatenate(pieces)
        assert room.now - capture.time_of(capture.frames) < (150 if rate < RATE else 100) * MS
        return sound, capture.time_of(int(np.argmax(abs(sound) > 0.1))) - began


@pytest.mark.parametrize("rate", RATES)
def test_sound_is_dated_truly_at_any_rate(room, rate):
    sound, late = heard(room, rate, 500)
    assert abs(late) < MS
    assert np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) == pytest.approx(500, abs=2)


@pytest.mark.parametrize("rate", RATES[2:])
def test_hiss_is_not_folded_into_speech(room, rate):
    sound, _ = heard(room, rate, 12_000)
    assert abs(sound[RATE * 21 // 20 : RATE * 23 // 20]).max() < 0.001
