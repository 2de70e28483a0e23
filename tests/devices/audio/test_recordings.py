"""The family's own recordings, as real programs save them."""

import random
import shutil
import subprocess
from array import array
from statistics import correlation

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catbox.core.cues import Name
from catbox.core.errors import Refusal
from catbox.devices.audio.samples import LOUDNESS, RATE, loudness, pause, tidied
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.voice import CLIPS, Voice
from catbox.devices.audio.wav import from_wav, to_wav

NINE = (CLIPS / "call_9.wav").read_bytes()


def family(folder):
    return Voice(SoundSettings(recordings=str(folder), names=False))


def offset_in(found, original):
    """Where `found` starts in `original`, to the nearest frame, and how alike the two are."""
    stretch = found[1600:3600]
    alike = {n: correlation(stretch, original[1600 + n : 3600 + n]) for n in range(-80, 320)}
    best = max(alike, key=alike.get)
    return best, alike[best]


@pytest.mark.skipif(not shutil.which("sox"), reason="sox is absent")
@pytest.mark.parametrize(
    "form",
    [
        "-r 44100 -c 2 -b 16",
        "-r 48000 -c 2 -b 24",
        "-r 96000 -c 6 -b 32",
        "-r 48000 -e float -b 32",
        "-r 22050 -e float -b 64",
        "-r 11025 -e unsigned -b 8 -D",
        "-r 8000 -e u-law",
        "-r 8000 -e a-law",
    ],
)
def test_an_ordinary_wav_replaces_a_clip_trimmed_and_levelled(tmp_path, voice, form):
    padded_and_quiet = ["pad", "0.7", "0.5", "vol", "0.6"]
    made = [*form.split(), tmp_path / "Call_1.WAV", *padded_and_quiet]
    subprocess.run(["sox", CLIPS / "call_9.wav", *made], check=True)
    ours = family(tmp_path)
    offset, alike = offset_in(ours.call(1), voice.call(9))
    assert abs(offset) < RATE // 100 and alike > 0.9
    assert loudness(ours.call(1)) == pytest.approx(LOUDNESS, rel=0.06)
    assert ours.call(2) == voice.call(2) and not list(ours.problems())


def test_hiss_an_offset_and_the_click_of_a_key_are_not_time_zero(tmp_path, voice):
    noise = random.Random(1)
    take = pause(800) + voice.call(9) + pause(600)
    take[3000:3040] = take[-2000:-1960] = array("h", [9000, -9000] * 20)
    take = array("h", [round(sample / 2 + 700 + noise.gauss(0, 90)) for sample in take])
    (tmp_path / "call_1.wav").write_bytes(to_wav(take))
    call = family(tmp_path).call(1)
    offset, alike = offset_in(call, voice.call(9))
    assert 0 <= offset < RATE // 50 and alike > 0.9
    assert len(call) < len(voice.call(9)) + RATE // 10


def test_a_blip_just_ahead_is_kept_in_a_sentence_and_left_out_of_a_call(tmp_path, voice):
    take = pause(300) + array("h", [5000, -5000] * 160) + pause(90) + voice.call(9) + pause(300)
    for key in ("call_1", "strikes"):
        (tmp_path / f"{key}.wav").write_bytes(to_wav(take))
    ours = family(tmp_path)
    assert len(ours.say(["strikes"])) - len(ours.call(1)) == pytest.approx(len(pause(110)), abs=80)


@pytest.mark.parametrize(
    "data",
    [
        NINE[:36] + b"LIST\x03\0\0\0abc\0" + NINE[36:],
        NINE[:40] + b"\0\0\0\0" + NINE[44:],
        NINE[:40] + b"\xff\xff\xff\xff" + NINE[44:] + b"\0",
        NINE + b"id3 \x04\0\0\0\x7f\x7f\x7f\x7f",
    ],
    ids=["odd chunk", "no size", "streamed", "tag"],
)
def test_untidy_headers_read_like_clean_ones(data):
    assert from_wav(data) == from_wav(NINE)


def test_a_recorded_name_comes_before_the_engine(tmp_path, voice):
    (tmp_path / "Names").mkdir()
    (tmp_path / "Names" / "ME\u0301ME\u0301.wav.wav").write_bytes(NINE)
    ours = Voice(SoundSettings(recordings=str(tmp_path)))
    assert offset_in(ours.say([Name("M\u00e9m\u00e9", "red")]), voice.call(9))[1] > 0.99


@pytest.mark.parametrize(
    ("file", "data", "why"),
    [
        ("red.wav", b"", "not a WAV"),
        ("red.wav", b"ID3" + bytes(99), "not a WAV"),
        ("red.wav", NINE[:30], "cut short"),
        ("red.wav", NINE[:20] + b"\x11" + NINE[21:], "compressed"),
        ("red.wav", to_wav(pause(500)), "silent"),
        ("red.wav", to_wav(pause(21_000)), "longer than 20 seconds"),
        ("red.m4a", NINE, "Save it as a WAV"),
        ("redd.wav", NINE, "Did you mean red.wav?"),
        ("7.wav", NINE, "Did you mean call_7.wav?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_recording_is_named_and_the_shipped_clip_plays(tmp_path, voice, file, data, why):
    (tmp_path / file).write_bytes(data)
    (tmp_path / "._red.wav").write_bytes(b"left by a Mac")
    (tmp_path / "notes.txt").touch()
    ours = family(tmp_path)
    assert ours.say(["red"]) == voice.say(["red"])
    [problem] = ours.problems()
    assert file in problem and why in problem


def test_a_missing_folder_is_named(tmp_path):
    [problem] = family(tmp_path / "gone").problems()
    assert "cannot be read" in problem


def test_a_relative_folder_is_refused():
    with pytest.raises(ValueError, match="full path"):
        SoundSettings(recordings="recordings")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(st.integers(12, 43), st.integers(0, 255), max_size=3), st.integers(0, 999))
def test_a_damaged_file_is_read_or_refused(damage, length):
    data = bytes(damage.get(at, byte) for at, byte in enumerate(NINE[:length]))
    try:
        assert len(tidied(from_wav(data))) <= 4 * length
    except Refusal as refusal:
        assert str(refusal).endswith(".")
