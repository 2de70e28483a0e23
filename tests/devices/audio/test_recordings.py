"""The family's own recordings, as real programs save them."""

import random
import shutil
import subprocess
import sys
from array import array
from math import exp, sin, tau
from operator import mul
from statistics import correlation

import av
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catbox.core.cues import Name, Notice, People, Rerecorded
from catbox.core.errors import Refusal
from catbox.core.family import Family, Person
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.importer import Importer
from catbox.devices.audio.recordings import LONGEST_SECONDS, NAMES, Recordings
from catbox.devices.audio.samples import LOUDNESS, RATE, levels_of, loudness, pause, tidied, to_wav
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.voice import CLIPS, Voice
from catbox.journal.items import JournalItems

NINE = (CLIPS / "call_9.wav").read_bytes()


class family(Voice):
    """The voice of a box that has started with this folder of recordings."""

    def __init__(self, folder, *people, names=False):
        self.cues, self.items = [], JournalItems(folder.with_name(f"{folder.name}-data"))
        self._importer = Importer(str(folder), self.items)
        self._sound = SoundSettings(recordings=str(folder), names=names)
        self._importer.open(self._hear)
        super().__init__(self._sound, None, self.items)
        self.meet(*people)

    def _hear(self, cue):
        self.cues.append(cue)
        if isinstance(cue, Rerecorded):  # at which a speaker takes a new voice
            super().__init__(self._sound, None, self.items)

    def meet(self, *people):
        self._importer.show(People(Family(people)), 0)

    def keep_from_the_page(self, shelf, key, samples):
        Recordings(self.items).keep(shelf, key, samples)
        self._hear(Rerecorded())

    def problems(self):
        return [cue.text for cue in self.cues if isinstance(cue, Notice)]


def offset_in(found, original):
    """Where `found` starts in `original`, to the nearest frame, and how alike the two are."""
    stretch = found[1600:3600]
    best = max(range(-80, 320), key=lambda n: sum(map(mul, stretch, original[1600 + n :])))
    return best, correlation(stretch, original[1600 + best : 3600 + best])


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
    assert ours.call(2) == voice.call(2) and not ours.problems()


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
    assert abs(offset_in(ours.call(1), voice.call(9))[0]) < 80
    assert abs(offset_in(ours.say(["strikes"])[len(pause(110)) :], voice.call(9))[0]) < 80


def in_a_room(word, kind):
    """The word, a second into a recording that has one kind of trouble."""
    noise = random.Random(kind)
    take = [sample / 2 for sample in pause(1000) + word + pause(500)]
    for n in range(len(take)):
        t, hiss = n / RATE, noise.gauss(0, 1)
        struck = exp(-25 * (t - 0.7)) if t > 0.7 else 0
        take[n] += 5 * hiss * (kind != "gate") + {
            "fade": 120 * hiss * min(t / 0.6, 1),
            "gate": 120 * hiss * (t > 0.5),
            "tap": 5000 * hiss * struck,
            "knock": 15_000 * sin(tau * 180 * t) * struck,
            "breath": 500 * hiss * (0.6 < t < 0.99),
            "hum": 300 * sin(tau * 50 * t) + 100 * sin(tau * 150 * t),
            "din": 1500 * hiss,
        }[kind]  # fmt: skip
    return to_wav(array("h", map(round, take)))


def lead_in_ms(call, word):
    """How much later the word's loud part comes in the call than in the word alone."""

    def rise(samples):
        levels = levels_of(samples)
        return 10 * next(n for n, level in enumerate(levels) if level > max(levels) / 2)

    return rise(call) - rise(word)


@pytest.mark.parametrize("kind", ["fade", "gate", "tap", "knock", "breath", "hum"])
def test_time_zero_is_the_word_whatever_comes_before_it(tmp_path, voice, kind):
    (tmp_path / "call_1.wav").write_bytes(in_a_room(voice.call(1), kind))
    ours = family(tmp_path)
    assert not ours.problems()
    assert abs(lead_in_ms(ours.call(1), voice.call(1))) <= 30


@pytest.mark.parametrize("speaker", ["george", "jackson", "nicolas"])
@pytest.mark.parametrize("kind", ["fade", "tap", "knock"])
def test_time_zero_is_found_in_real_voices(tmp_path, shared, speaker, kind):
    word = tidied(decoded((shared / f"data/voices/adults/1_{speaker}_1.wav").read_bytes()))
    (tmp_path / "call_1.wav").write_bytes(in_a_room(word, kind))
    ours = family(tmp_path)
    assert not ours.problems()
    assert abs(lead_in_ms(ours.call(1), word)) <= 60


@pytest.mark.parametrize(
    ("words", "kind", "why"),
    [
        ([], "knock", "No clear word"),
        ([], "gate", "No clear word"),
        (["call_1"], "din", "No clear word"),
        (["strikes", "call_1"], "hum", "more than one word"),
        (["call_1", "call_1"], "hum", "more than one word"),
    ],
)
def test_a_call_with_no_clear_word_is_turned_down(tmp_path, voice, words, kind, why):
    (tmp_path / "call_1.wav").write_bytes(in_a_room(voice.say(words), kind))
    ours = family(tmp_path)
    [problem] = ours.problems()
    assert "call_1.wav" in problem and why in problem
    assert ours.call(1) == voice.call(1)


def test_a_line_starts_without_the_room_that_faded_in_before_it(tmp_path, voice):
    (tmp_path / "red.wav").write_bytes(in_a_room(voice.call(9), "fade"))
    assert abs(lead_in_ms(family(tmp_path).say(["red"]), voice.call(9))) <= 150


def saved_by_a_phone(path, codec, samples):
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate=48_000, layout="stereo")
        frame = av.AudioFrame("s16", "mono", len(samples))
        frame.planes[0].update(samples.tobytes())
        frame.rate, frame.pts = RATE, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])


@pytest.mark.parametrize(
    ("ending", "codec"),
    [("M4A", "aac"), ("m4a", "alac"), ("mp3", "mp3"), ("ogg", "libopus"), ("flac", "flac")],
)
def test_what_a_phone_saves_replaces_a_clip(tmp_path, voice, ending, codec):
    saved_by_a_phone(tmp_path / f"call_1.{ending}", codec, pause(600) + voice.call(9) + pause(400))
    ours = family(tmp_path)
    offset, alike = offset_in(ours.call(1), voice.call(9))
    assert abs(offset) < RATE // 50 and alike > 0.9 and not ours.problems()


@pytest.mark.parametrize("name", ["call_1.qta", "call_1.wav", "call_1.txt", "call_1"])
def test_a_file_is_read_whatever_its_ending(tmp_path, voice, name):
    saved_by_a_phone(tmp_path / "memo.mov", "aac", pause(600) + voice.call(9) + pause(400))
    (tmp_path / "memo.mov").rename(tmp_path / name)
    ours = family(tmp_path)
    assert not ours.problems() and offset_in(ours.call(1), voice.call(9))[1] > 0.9


def test_a_file_is_decoded_once_and_the_store_follows_the_folder(tmp_path, voice):
    (tmp_path / "red.wav").write_bytes(NINE)
    first = family(tmp_path)
    nine = first.say(["red"])
    assert first.cues == [Rerecorded()] and nine != voice.say(["red"])
    assert family(tmp_path).cues == []
    assert Voice(SoundSettings(), None, first.items).say(["red"]) == voice.say(["red"])
    shutil.copy(CLIPS / "call_3.wav", tmp_path / "red.wav")
    assert family(tmp_path).say(["red"]) not in (nine, voice.say(["red"]))
    (tmp_path / "red.wav").write_bytes(b"spoilt")
    assert family(tmp_path).say(["red"]) == voice.say(["red"])
    (tmp_path / "red.wav").write_bytes(NINE)
    assert family(tmp_path).say(["red"]) == nine
    (tmp_path / "red.wav").unlink()
    assert family(tmp_path).say(["red"]) == voice.say(["red"])


def test_the_page_comes_before_the_folder_and_a_lost_folder_loses_nothing(tmp_path, voice):
    (folder := tmp_path / "voice").mkdir()
    (folder / "red.wav").write_bytes(NINE)
    nine = family(folder).say(["red"])
    shutil.rmtree(folder)
    ours = family(folder)
    assert ours.say(["red"]) == nine and "cannot be read" in ours.problems()[0]
    ours.keep_from_the_page("en", "red", voice.call(2))
    assert ours.say(["red"]) == voice.call(2)


def test_a_verdict_does_not_wait_for_the_journal_over_words_that_nobody_recorded(tmp_path, voice):
    (tmp_path / "red.wav").write_bytes(NINE)
    ours, asked = family(tmp_path), []
    get, ours.items.get = ours.items.get, lambda key: asked.append(key) or get(key)
    assert ours.say(["blue", 12]) == voice.say(["blue", 12]) and not asked
    assert ours.say(["red"]) != voice.say(["red"]) and asked == ["voice/folder/red"]


def test_a_second_file_for_a_clip_and_a_folder_are_named(tmp_path):
    (tmp_path / "takes").mkdir()
    for name in ("Red.wav", "red.wav.wav"):
        (tmp_path / name).write_bytes(NINE)
    second, folder = family(tmp_path).problems()
    assert "'red.wav.wav' is not used. 'Red.wav' is for the same clip" in second
    assert "'takes' is not used. It is a folder" in folder


def test_the_shipped_clips_need_no_decoder():
    script = (
        "import sys; from catbox.devices.audio import settings, voice;"
        "assert voice.Voice(settings.SoundSettings()).call(1);"
        "assert not {'av', 'numpy'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "data",
    [
        NINE[:36] + b"note\x03\0\0\0abc\0" + NINE[36:],
        NINE[:40] + b"\0\0\0\0" + NINE[44:],
        NINE[:40] + b"\xff\xff\xff\xff" + NINE[44:] + b"\0",
        NINE + b"id3 \x04\0\0\0\x7f\x7f\x7f\x7f",
    ],
    ids=["odd chunk", "no size", "streamed", "tag"],
)
def test_untidy_headers_read_like_clean_ones(data):
    assert decoded(data) == decoded(NINE)


def test_a_name_in_the_folder_is_one_persons_through_a_rename(tmp_path, voice):
    def said(who):
        return ours.say([Name(who.name, "red", person=who.id)])

    (tmp_path / "Names").mkdir()
    (tmp_path / "Names" / "ME\u0301ME\u0301.wav.wav").write_bytes(NINE)
    gran, guest = Person("M\u00e9m\u00e9"), Person("M\u00e9m\u00e9", status="guest")
    ours = family(tmp_path, guest)
    assert said(guest) == voice.say(["red"])
    ours.meet(guest, gran)
    assert offset_in(nine := said(gran), voice.call(9))[1] > 0.99
    assert said(guest) == voice.say(["red"])
    ours = family(tmp_path, nan := Person("Nan", id=gran.id), names=True)
    assert said(nan) == nine
    ours.keep_from_the_page(NAMES, nan.id, voice.call(2))
    assert said(nan) == voice.call(2)


def test_a_notice_does_not_give_a_name_to_the_log(tmp_path):
    (tmp_path / "names").mkdir()
    for name in ("Gran.mp3", "Gran.wav"):
        (tmp_path / "names" / name).touch()
    second, damaged = family(tmp_path, Person("Gran")).problems()
    assert "'names/G*.wav'" in second and "'names/G*.mp3'" in damaged
    assert "ran" not in second + damaged


@pytest.mark.parametrize(
    ("file", "data", "why"),
    [
        ("red.wav", b"", "damaged"),
        ("red.wav", b"ID3" + bytes(99), "damaged"),
        ("red.wav", NINE[:30], "damaged"),
        ("red.wav", NINE[:20] + b"\x11" + NINE[21:], "damaged"),
        ("red.wav", to_wav(pause(500)), "silent"),
        ("red.wav", to_wav(pause(21_000)), "longer than 20 seconds"),
        ("red.m4a", b"#EXTM3U", "damaged"),
        ("red.txt", b"Red, said slowly.", "not a sound"),
        (".red.wav", NINE, "Did you mean red.wav?"),
        ("redd.wav", NINE, "Did you mean red.wav?"),
        ("7.wav", NINE, "Did you mean call_7.wav?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_recording_is_named_and_the_shipped_clip_plays(tmp_path, voice, file, data, why):
    (tmp_path / file).write_bytes(data)
    (tmp_path / "._red.wav").write_bytes(b"left by a Mac")
    (tmp_path / "Thumbs.db").touch()
    ours = family(tmp_path)
    assert ours.say(["red"]) == voice.say(["red"])
    [problem] = ours.problems()
    assert file in problem and why in problem


def test_a_relative_folder_is_refused():
    with pytest.raises(ValueError, match="full path"):
        SoundSettings(recordings="recordings")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.integers(12, 43), st.integers(0, 255), max_size=3), st.integers(0, 999))
def test_a_damaged_file_is_read_or_refused(damage, length):
    data = bytes(damage.get(at, byte) for at, byte in enumerate(NINE[:length]))
    try:
        assert len(tidied(decoded(data))) <= LONGEST_SECONDS * RATE
    except Refusal as refusal:
        assert str(refusal).endswith(".")
