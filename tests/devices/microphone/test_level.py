"""What the set-up and the doctor make of a microphone's level."""

from types import SimpleNamespace

import numpy as np
import pytest

from catbox.core.time import SECOND
from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.level import room_level, voice_level
from catbox.games.kitty.setup.wizard import try_microphone
from catbox.settings.reading import settings_from
from tests.devices.microphone.speaking import clip, speak
from tests.locales.made_up import english_in


def hiss(decibels):
    return np.random.default_rng(1).normal(0, 10 ** (decibels / 20), 2 * RATE).astype(np.float32)


@pytest.mark.parametrize(
    ("decibels", "cure"), [(-100, "Check its plug"), (-55, "None"), (-15, "Quieten the room")]
)
def test_the_room(decibels, cure):
    level = room_level(hiss(decibels))
    assert (level.good, str(level.cure).startswith(cure)) == (cure == "None", True)


@pytest.mark.parametrize(
    ("key", "gain", "room", "found"),
    [
        ("call_1", 0.3, -60, "hears the Cat well"),
        ("call_6", 0.3, -60, "was not clear"),
        ("call_1", 30, -60, "overloads"),
        ("call_1", 0.05, -40, "faint"),
        ("call_1", 0.005, -80, "faint"),
    ],
)
def test_the_voice(recogniser, key, gain, room, found):
    word, sound = np.array(clip(key, 1)) / 32768 * gain, hiss(room)
    sound[RATE // 2 : RATE // 2 + len(word)] += word
    level = voice_level(hiss(room), sound.clip(-1, 1), recogniser)
    assert (level.good, found in level.found) == (found == "hears the Cat well", True)


class Builder:
    """Follows the build page's microphone step, and says a word when asked to."""

    def __init__(self, room, monkeypatch, word):
        self._room, self._word, self.read = room, word, []
        clock = SimpleNamespace(
            monotonic_ns=lambda: room.now, sleep=lambda s: room.wait(int(1000 * s))
        )
        monkeypatch.setattr("catbox.devices.microphone.level.time", clock)

    def ask(self, name, words):
        if self.read:
            speak(self._room, self._word, self._room.now + SECOND)
        self.read.append(words)

    def report(self, name, good, words):
        self.read.append(words)


@pytest.mark.parametrize(
    ("room_db", "gain", "good"),
    [(-60, 0.3, True), (-120, 0.3, False), (-15, 0.3, False), (-60, 0.01, False)],
)
def test_the_step_is_in_the_familys_language_and_needs_no_english_word(
    room, monkeypatch, made_up_language, room_db, gain, good
):
    speak(room, (hiss(room_db) * 32767).astype(np.int16), room.now)
    builder = Builder(room, monkeypatch, clip("call_6", gain))
    assert try_microphone(settings_from({"microphone": {"device": "card"}}), builder) == good
    assert not english_in(" ".join(builder.read))
