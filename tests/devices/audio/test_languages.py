"""The voice in a language other than English, by the real espeak-ng."""

import os
import shutil
import time

import pytest

from catbox import locales
from catbox.core.cues import Called, Calling, Language, Name, Rerecorded
from catbox.core.inputs import SEATS
from catbox.core.receipt import Receipt
from catbox.core.time import MS
from catbox.devices.audio import espeak
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.recordings import Recordings
from catbox.devices.audio.samples import AUDIBLE, LOUDNESS, RATE, loudness
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from catbox.devices.audio.vocabulary import HOURS, all_lines, clip_words, hours_to_call
from catbox.devices.audio.voice import Rendered, Voice
from catbox.journal.items import JournalItems
from tests.table import Table

ENGINE = shutil.which("espeak-ng")
pytestmark = pytest.mark.skipif(not ENGINE, reason="espeak-ng is absent")


def voice_in(language, data=None):
    locales.speak(language)
    return Voice(SoundSettings(), data)


def change_to(language, room):
    locales.speak(language)
    room.send(Language(language))


@pytest.mark.parametrize("language", locales.languages()[1:])
def test_every_call_starts_on_time_zero_and_is_as_loud_as_the_rest(language, voice):
    theirs = voice_in(language)
    calls = [theirs.call(hour) for hour in HOURS]
    assert len({call.tobytes() for call in (*calls, *map(voice.call, HOURS))}) == 24
    for call in calls:
        assert abs(call[0]) >= AUDIBLE
        assert loudness(call) == pytest.approx(LOUDNESS, rel=0.06)
        assert 0.25 * RATE < len(call) < RATE
    assert loudness(calls[0][: RATE // 20]) > LOUDNESS / 8
    assert not theirs.lack()


@pytest.mark.parametrize(
    ("language", "number", "words"),
    [("de", 21, "einundzwanzig"), ("fr", 71, "soixante et onze"), ("es", 500, "quinientos")],
)
def test_a_number_is_said_whole(language, number, words):
    said = voice_in(language).say([number])
    assert said == espeak.said(str(number), language)
    assert len(said) == pytest.approx(len(espeak.said(words, language)), rel=0.2)


def test_chinese_characters_are_not_read_as_english():
    sounds = espeak.phonemes("四小明", espeak.voice_for("zh"))
    assert sounds and "(en)" not in sounds


def test_the_espeak_voice_comes_from_the_code():
    codes = ("nl", "pt_BR", "de_AT", "zh_TW", "xx")
    assert list(map(espeak.voice_for, codes)) == ["nl", "pt-br", "de-at", espeak.MANDARIN, None]


def test_a_name_is_read_in_the_language_of_the_box():
    assert voice_in("de").say([Name("Jürgen", "red")]) == espeak.said("Jürgen", "de")


def test_the_speaker_follows_a_change_of_language(room, time_waits, voice):
    room.switch_on()
    for language, expected in (("fr", voice_in("fr")), ("en", voice)):
        change_to(language, room)
        since, call = room.now, room.call(6)
        room.wait_for(call)
        assert call.at == pytest.approx(room.sounded(since)[0], abs=MS)
        room.wait_for(room.say("red", 21))
        assert room.has_heard(expected.call(6), since)
        assert room.has_heard(expected.say(["red", 21]), since)
    assert room.notices == []


def test_the_card_is_fed_while_espeak_is_slow_and_no_number_is_ready_before_another(
    room, tmp_path, monkeypatch
):
    slow, go = tmp_path / "espeak-ng", tmp_path / "go"
    slow.write_text(f'#!/bin/sh\nuntil [ -e {go} ]; do sleep 0.02; done\nexec {ENGINE} "$@"\n')
    slow.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    room.switch_on()
    try:
        change_to("de", room)
        remark = room.say("chant")
        room.wait(1000)
        assert room.voice.working and not remark.settled
        assert not any(room.voice.will_sign(Calling(hour, Receipt(0))) for hour in HOURS)
    finally:
        go.touch()
    deadline = time.monotonic() + 60
    while room.voice.tick(room.now) and room.voice._is_being_made():  # noqa: SLF001
        assert time.monotonic() < deadline
        time.sleep(0.01)
    room.wait_for(remark)
    assert remark.at and room.has_heard(voice_in("de").say(["chant"]))
    assert all(room.voice.will_sign(Calling(hour, Receipt(0))) for hour in HOURS)


def test_with_no_espeak_it_says_so_once_and_speaks_english(
    room, time_waits, voice, monkeypatch, tmp_path
):
    monkeypatch.setenv("PATH", str(tmp_path))
    room.switch_on()
    for language in ("de", "en", "de"):
        change_to(language, room)
    room.wait_for(room.say("chant", 105))
    assert room.has_heard(voice.say(["chant", 105]))
    assert len(room.notices) == 1 and "espeak-ng" in room.notices[0]


def test_a_language_that_espeak_lacks_is_english_with_the_cure(made_up_language, voice):
    theirs = Voice(SoundSettings())
    assert theirs.say(["chant", 105]) == voice.say(["chant", 105])
    assert "catbox voice xx" in theirs.lack()


def test_a_rendered_clip_is_used_once_finished_and_while_its_words_hold(tmp_path, voice):
    plain, natural = voice_in("de"), voice.say(["fx_join"])
    store = Rendered(tmp_path, "de", "de_DE-thorsten-medium")
    clips = {(clip_words(all_lines())["chant"], False), ("21", False), ("Old words", False)}
    for clip in clips:
        store.keep(*clip, natural)
    assert voice_in("de", tmp_path).say(["chant"]) == plain.say(["chant"])
    store.finish(clips)
    theirs = voice_in("de", tmp_path)
    assert theirs.say(["chant"]) == theirs.say([21]) == natural
    assert theirs.say(["paused", 22]) == plain.say(["paused", 22])
    assert voice_in("fr", tmp_path).say([21]) != natural


def test_a_new_recording_of_a_call_is_used_at_once(room, time_waits, tmp_path, voice):
    locales.speak("es")
    items = JournalItems(tmp_path)
    room.voice = voice_output(SoundSettings(device="card", volume=100), tmp_path, items)
    room.voice.open(room.notices.append)
    Recordings(items).keep("es", "call_3", voice.call(9))
    room.send(Rerecorded())
    room.wait(100)
    room.wait_for(room.call(3))
    room.wait(1000)
    assert room.has_heard(voice.call(9))


def test_a_seed_gives_the_same_game_in_any_language_that_calls_every_number():
    def calls_in(language):
        locales.speak(language)
        speaker = VirtualSpeaker(SoundSettings())
        table = Table({"game": {"throws_each": 1}}, outputs=[speaker], bots=SEATS[:4], once=True)
        table.until(lambda: table.box.game.finished, seconds=1200)
        return table.cues(Called), table.scores

    english = calls_in("en")
    assert len(english[0]) > 3
    for language in locales.languages()[1:]:
        game = calls_in(language)
        assert {call.number for call in game[0]} <= set(hours_to_call())
        assert game == english or hours_to_call() != tuple(HOURS)
