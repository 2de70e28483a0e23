"""What `catbox setup` and the doctor make of a microphone's level."""

import numpy as np
import pytest

from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.level import room_level, voice_level
from tests.devices.microphone.speaking import clip


def hiss(decibels):
    return np.random.default_rng(1).normal(0, 10 ** (decibels / 20), 2 * RATE).astype(np.float32)


@pytest.mark.parametrize(
    ("decibels", "cure"), [(-100, "Unmute it"), (-55, "None"), (-15, "Quieten the room")]
)
def test_the_room(decibels, cure):
    level = room_level(hiss(decibels))
    assert (level.good, str(level.cure).startswith(cure)) == (cure == "None", True)


@pytest.mark.parametrize(
    ("key", "gain", "room", "found"),
    [
        ("call_1", 0.3, -60, 'heard "One"'),
        ("call_6", 0.3, -60, "was not clear"),
        ("call_1", 30, -60, "overloads"),
        ("call_1", 0.05, -40, "dB above the room"),
        ("call_1", 0.005, -80, "faint"),
    ],
)
def test_the_voice(recogniser, key, gain, room, found):
    word, sound = np.array(clip(key, 1)) / 32768 * gain, hiss(room)
    sound[RATE // 2 : RATE // 2 + len(word)] += word
    level = voice_level(hiss(room), sound.clip(-1, 1), recogniser)
    assert (level.good, found in level.found) == (found == 'heard "One"', True)
