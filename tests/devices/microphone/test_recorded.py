"""`catbox score --sound`, and the listener that it shares with live play."""

import json
import subprocess
import sys
from array import array

import numpy as np
import pytest

from catbox.core.inputs import Heard
from catbox.core.time import MS, SECOND
from catbox.devices.audio.samples import RATE, to_wav
from catbox.devices.microphone.recorded import heard_by
from tests.devices.microphone.speaking import clip
from tests.journal.kit import catbox

TRACE = """time_ms,event,value
0,red,1
0,blue,1
0,bowl,0
1000,die,white
5400,red,0
5500,bowl,1
6500,bowl,0
6500,red,1
8000,die,white
9500,bowl,1
"""


def recording(seconds, **clips):
    sound = array("h", bytes(2 * seconds * RATE))
    for key, at in clips.items():
        word = clip(key)
        sound[at * RATE : at * RATE + len(word)] = word
    return sound[: seconds * RATE]


def scored(folder, sound, *words, code=0):
    (folder / "game.csv").write_text(TRACE)
    (folder / "room.wav").write_bytes(sound)
    return catbox("score", folder / "game.csv", "--sound", folder / "room.wav", *words, code=code)


def test_a_trace_with_no_calls_is_judged_by_the_recording(tmp_path):
    room = to_wav(recording(11, chant=1, call_3=3, call_1=5, call_8=9))
    honest, cheating = json.loads(scored(tmp_path, room, "--json"))["throws"]
    assert honest["zero_ms"] == pytest.approx(5000, abs=30)
    assert {v["seat"]: v["verdict"] for v in honest["verdicts"]} == {
        "red": "escaped",
        "blue": "captured",
        "cat": "trapped",
    }
    assert [v["verdict"] for v in cheating["verdicts"]] == ["early_bowl"]


def test_a_recording_that_stops_in_mid_throw_costs_nobody(tmp_path):
    score = json.loads(scored(tmp_path, to_wav(recording(4, call_3=3)), "--json"))
    [judged_by_the_table] = score["throws"]
    assert (judged_by_the_table["landing_ms"], judged_by_the_table["zero_ms"]) == (9500, None)


def test_in_another_language_the_word_that_the_table_answers_is_one(tmp_path, made_up_language):
    (config := tmp_path / "catbox.toml").write_text('language = "xx"')
    room = to_wav(recording(11, call_3=3, call_4=5, call_8=9))
    throws = json.loads(scored(tmp_path, room, "--config", config, "--json"))["throws"]
    assert throws[0]["zero_ms"] == pytest.approx(5000, abs=30)
    assert "early_bowl" not in json.dumps(throws)


@pytest.mark.parametrize("sound", [b"", b"not a sound", to_wav(array("h"))])
def test_a_recording_that_is_no_use_is_refused(tmp_path, sound):
    assert "cannot be used" in scored(tmp_path, sound, code=2)


def test_it_makes_no_difference_how_the_sound_is_cut_into_pieces(recogniser):
    sound = np.array(recording(3, call_2=1, call_1=2), np.float32) / 32768
    whole = heard_by(recogniser, [sound])
    assert [event.number for event in whole if isinstance(event, Heard)] == [2, 1]
    assert heard_by(recogniser, np.array_split(sound, 411)) == whole


def test_the_recogniser_keeps_no_identifier_or_reports_for_its_makers(tmp_path):
    program = "import catbox.devices.microphone.recogniser"
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", program], env=home, check=True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("lead_ms", [170, 200])
def test_a_murmur_that_runs_into_one_is_not_its_first_sound(recogniser, lead_ms):
    """A longer one is a word of its own, which the referee weighs against the next."""
    sound, lead = np.array(recording(3, call_1=1), np.float32) / 32768, lead_ms * RATE // 1000
    vowel = np.array(clip("call_4"), np.float32)[RATE // 8 :][: lead + RATE // 20] / 32768
    sound[RATE - lead :][: len(vowel)] += vowel / 5
    first, *_ = (event for event in heard_by(recogniser, [sound]) if isinstance(event, Heard))
    assert (first.number, first.at) == (1, pytest.approx(SECOND, abs=30 * MS))


@pytest.mark.parametrize("gap_ms", [0, 30, 100])
def test_one_is_heard_in_the_same_breath_as_the_words_before_it(recogniser, gap_ms):
    strikes = np.array(clip("strikes"))
    strikes = strikes[: np.flatnonzero(abs(strikes) > 600)[-1]]
    before = np.pad(strikes, (RATE, gap_ms * RATE // 1000))
    sound = np.pad(np.append(before, clip("call_1")), (0, RATE)).astype(np.float32) / 32768
    [one] = (e for e in heard_by(recogniser, [sound]) if isinstance(e, Heard) and e.number == 1)
    assert one.at == pytest.approx(len(before) * SECOND / RATE, abs=30 * MS)
