"""A whole match by ear."""

import pytest

from catbox import locales
from catbox.core.cues import Called, Name, Say
from catbox.core.inputs import SEATS
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.voice import Voice
from tests.table import Table


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_word_of_a_match_has_a_sound_and_is_heard(room, time_waits, tmp_path, language):
    locales.speak(language)
    voice = Voice(SoundSettings())
    speaker = voice_output(SoundSettings(device="tape", volume=100))
    settings = {"game": {"throws_each": 1}, "players": {"red": "Gran"}}
    table = Table(settings, outputs=[speaker], bots=SEATS, once=True)
    table.until(lambda: table.box.game.finished, seconds=1200)
    speaker.close()
    tape = (tmp_path / "tape.raw").read_bytes()
    calls, says = table.cues(Called), table.cues(Say)
    assert len(calls) > 3 and all(call.spoken for call in calls)
    place = 0
    for call in calls:
        place = tape.index(voice.call(call.number).tobytes(), place) + 1
    words = {word for say in says for word in say.words}
    assert any(isinstance(word, Name) for word in words)
    assert [word for word in words if not voice.say([word])] == []
    assert says[-1].receipt.at and voice.say(says[-1].words).tobytes() in tape
