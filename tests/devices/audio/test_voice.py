"""The shipped clips, and how words are made of them."""

import io
import json
import shutil
import subprocess
import wave
from array import array
from statistics import correlation

import pytest

from catbox.core.cues import Name
from catbox.core.kind import Kind
from catbox.core.lines import clips_of
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.espeak import name_said, readings, said, speakable
from catbox.devices.audio.samples import AUDIBLE, LOUDNESS, RATE, loudness, mixed, silence, tidied
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import EFFECTS, HOURS, LARGEST, LINES, all_lines, number_keys
from catbox.devices.audio.voice import CLIPS, Voice

needs_engine = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is absent")


def test_every_line_has_a_clip_of_its_present_words():
    lines = all_lines()
    assert json.loads((CLIPS / "script.json").read_text()) == lines, "run `make voice`"
    assert {path.stem for path in CLIPS.glob("*.wav")} == {*clips_of(lines), *EFFECTS}


def test_the_clips_are_plain_wav_and_under_15_mb(voice):
    assert all(voice.say([path.stem]) for path in CLIPS.glob("*.wav"))
    assert sum(path.stat().st_size for path in CLIPS.iterdir()) < 15_000_000


@needs_engine
def test_a_line_of_a_game_from_another_package_is_spoken_without_a_clip(voice, monkeypatch):
    class Snap(Kind):
        @property
        def lines(self):
            return {"snap_wins": "Snap! {name} takes the pile."}

    monkeypatch.setattr("catbox.devices.audio.voice.kinds", lambda: {"snap": Snap()})
    assert voice.say(["snap_wins_2"]) == said("takes the pile.", "en") != silence(0)
    assert voice.may_wait(("snap_wins",)) and not voice.may_wait(("red", 7))


@needs_engine
def test_the_engines_speech_is_what_the_decoder_makes_of_it():
    command = ["espeak-ng", "--stdout", "-v", "en+f3", "-s", "145", "Grandma"]
    exact = tidied(decoded(subprocess.run(command, capture_output=True, check=True).stdout))
    ours = said("Grandma", "en")
    assert len(ours) == pytest.approx(len(exact), abs=RATE // 50)
    assert max(correlation(ours[n : n + 6000], exact[20:6020]) for n in range(40)) > 0.99


@pytest.mark.parametrize("hour", HOURS)
def test_a_call_starts_on_its_first_audible_sample_and_is_as_loud_as_the_rest(voice, hour):
    call = voice.call(hour)
    assert abs(call[0]) >= AUDIBLE
    assert loudness(call) == pytest.approx(LOUDNESS, rel=0.06)  # half a decibel
    assert 0.3 * RATE < len(call) < RATE


def test_one_is_loud_at_once(voice):
    """No breath or murmur may stand between time zero and the word."""
    assert loudness(voice.call(1)[: RATE // 20]) > LOUDNESS / 8


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (0, "zero"),
        (19, "nineteen"),
        (40, "forty"),
        (100, "one hundred"),
        (105, "one hundred and five"),
        (999, "nine hundred and ninety nine"),
        (1005, "one thousand and five"),
        (2300, "two thousand three hundred"),
        (9110, "nine thousand one hundred and ten"),
        (10**9, "lots and lots"),
    ],
)
def test_numbers_in_words(number, words):
    assert " ".join(LINES[key] for key in number_keys(number)) == words


def test_every_number_has_clips_of_its_own():
    said = {tuple(number_keys(number)) for number in range(LARGEST + 1)}
    assert len(said) == LARGEST + 1
    assert {key for keys in said for key in keys} <= LINES.keys()


def test_a_browser_gets_the_same_samples_as_plain_wav(voice):
    for data, samples in (
        (voice.say_wav(["red", 12]), voice.say(["red", 12])),
        (voice.call_wav(3), voice.call(3)),
    ):
        with wave.open(io.BytesIO(data)) as file:
            assert file.getparams()[:3] == (1, 2, RATE)
            assert file.readframes(file.getnframes()) == samples.tobytes() != b""


def test_a_key_with_no_clip_is_left_out(voice):
    assert voice.say(["../clips/red", "blue", "nonsense"]) == voice.say(["blue"])


@needs_engine
def test_a_name_is_spoken_unless_that_is_turned_off(voice):
    assert voice.say([Name("Gran", "red")]) == name_said("Gran") != voice.say(["red"])
    assert Voice(SoundSettings(names=False)).say([Name("Gran", "red")]) == voice.say(["red"])


@pytest.mark.parametrize("name", [None, "", "Red", "\U0001f42d", "\u13e3\u13b3\u13a9", "--"])
def test_a_name_that_cannot_be_spoken_is_its_colour(voice, name):
    assert voice.say([Name(name, "red")]) == voice.say(["red"])


@needs_engine
@pytest.mark.parametrize(
    ("name", "voices"),
    [
        ("小明", ["cmn-latn-pinyin"]),
        ("Маша", ["ru"]),
        ("Ελένη", ["el"]),
        ("محمد", ["ar"]),
        ("پریا", ["fa"]),  # Arabic lacks one of its letters
        ("サクラー", ["ja"]),
        ("민준", ["ko"]),
        ("Маша-Zoë 2", ["ru", "en"]),
        ("太郎くん", []),
    ],
)
def test_a_name_in_any_script_gets_a_voice_that_reads_it(voice, name, voices):
    assert [reader for _part, reader in readings(name)] == voices
    assert (voice.say([Name(name, "red")]) != voice.say(["red"])) == bool(voices)


@needs_engine
def test_a_name_in_the_letters_of_the_language_is_read_by_its_voice():
    assert readings("Jürgen Маша", "de") == [("Jürgen", "de"), ("Маша", "ru")]
    assert readings("Jürgen Маша", "uk", "CYRILLIC") == [("Jürgen", "en"), ("Маша", "uk")]


def test_with_no_engine_a_name_is_its_colour(voice, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert voice.say([Name("Uncle", "blue")]) == voice.say(["blue"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("-w out.wav", "w out wav"),
        ("[[h@l'oU]]", "h l'oU"),
        ('<break time="9s"/>', "break time 9s"),
        ("\x01500S Dad", "500S Dad"),
        ("Me\u0301me\u0301-2", "M\u00e9m\u00e9 2"),
        ("प्रिया", "प्रिया"),  # its vowels are marks, not letters
    ],
)
def test_a_name_reaches_the_engine_as_plain_words(name, text):
    assert speakable(name) == text


@needs_engine
def test_a_name_that_looks_like_an_option_is_only_spoken(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert name_said("-w out.wav")
    assert not list(tmp_path.iterdir())


@needs_engine
def test_a_name_is_spoken_as_its_owner_says_it(voice):
    assert voice.say([Name("Siobhan", "red", "Shivawn")]) == name_said("Shivawn")
    assert voice.say([Name("\u304a\u304b\u3042", "red", "Okaa")]) == name_said("Okaa")


@pytest.mark.parametrize("at", [0, 3, 6, 9])
def test_a_second_sound_starts_on_its_frame_and_nothing_clips(at):
    word, bell = array("h", [30_000, -30_000] * 3), array("h", [20_000, 20_000, -9000, 500])
    both = mixed(word, bell, at)
    assert len(both) == max(6, at + 4) and both[:at] == (word + silence(3))[:at]
    for frame, rung in enumerate(bell, at):
        left = both[frame] - rung
        assert 0 < left / word[frame] <= 1 if frame < 6 else left == 0
