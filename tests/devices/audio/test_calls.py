"""No number that the box calls may be taken for its language's "One"."""

import re
import shutil
import subprocess

import pytest

from catbox import locales
from catbox.core.language import ENGLISH
from catbox.devices.audio import espeak
from catbox.devices.audio.vocabulary import HOURS, LINES, call_key, clip_words, hours_to_call

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is absent")


def stressed_vowels(word, voice):
    """Without their tones. A child cannot be asked to tell one nasal vowel from another."""
    command = ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", voice, word]
    sounds = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    vowels = re.findall(r"\u02c8([^_\s\d]+)", sounds)
    return {"nasal" if "\u0303" in vowel else vowel for vowel in vowels}


@pytest.mark.parametrize("language", locales.languages())
def test_just_the_numbers_that_have_the_vowel_of_one_are_left_out(language, request):
    request.addfinalizer(lambda: locales.speak(ENGLISH))
    locales.speak(language)
    words, voice = clip_words(LINES), espeak.voice_for(language)
    vowels = {hour: stressed_vowels(words[call_key(hour)], voice) for hour in HOURS}
    assert all(vowels.values())
    assert hours_to_call() == (1, *(hour for hour in HOURS if not vowels[hour] & vowels[1]))
