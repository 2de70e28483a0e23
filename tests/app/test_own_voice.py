"""The family's own voice: uploads as phones make them, and what becomes of a kept clip."""

import http.client
import io
import random
import sqlite3
import sys
from array import array
from contextlib import closing
from urllib.parse import urlencode

import pytest

from catbox import locales
from catbox.core.errors import Refusal
from catbox.devices.audio.decoding import ending_of
from catbox.devices.audio.own_voice import NAMES, OwnVoice
from catbox.devices.audio.recordings import LARGEST_FILE, clip_from
from catbox.devices.audio.samples import RATE, pause
from catbox.devices.audio.voice import CLIPS
from catbox.devices.audio.wav import from_clip, to_wav
from catbox.web.limits import LARGEST_MESSAGE
from tests.devices.audio.test_recordings import in_a_room, lead_in_ms
from tests.journal.kit import catbox
from tests.web.served import QUICK, Served

NINE = from_clip((CLIPS / "call_9.wav").read_bytes())
TAKE = in_a_room(NINE, "tap")


def from_a_phone(form, codec, rate, *, film=False):
    av = pytest.importorskip("av", reason="PyAV is not installed")
    saved = io.BytesIO()
    with av.open(saved, "w", format=form) as file, av.open(io.BytesIO(TAKE)) as source:
        picture = file.add_stream("mpeg4", rate=30, width=64, height=64) if film else None
        sound = file.add_stream(codec, rate=rate, layout="mono")
        if picture:
            file.mux(picture.encode(av.VideoFrame(64, 64, "yuv420p")) + picture.encode(None))
        for frame in (*source.decode(audio=0), None):
            file.mux(sound.encode(frame))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("form", "codec", "rate"),
    [
        ("mov", "aac", 44100),  # an iPhone's camera
        ("ipod", "alac", 48000),  # its voice memos
        ("3gp", "aac", 16000),
        ("adts", "aac", 44100),
        ("ogg", "libopus", 48000),
        ("mp3", "libmp3lame", 44100),
    ],
)
def test_what_a_phone_hands_over_has_a_true_time_zero_whatever_it_is_called(form, codec, rate):
    data = from_a_phone(form, codec, rate, film=form == "mov")
    assert abs(lead_in_ms(clip_from(data, ending_of(data), "call_1"), NINE)) <= 60


def test_without_the_extra_the_plain_kinds_work_and_the_rest_name_the_cure(monkeypatch):
    mp3, film = from_a_phone("mp3", "libmp3lame", 44100), from_a_phone("mov", "aac", 44100)
    monkeypatch.setitem(sys.modules, "av", None)
    assert all(clip_from(data, ending_of(data), "call_1") for data in (TAKE, mp3))
    with pytest.raises(Refusal, match=r"extra `recordings`.*installer"):
        clip_from(film, ending_of(film), "call_1")


def test_lines_go_by_language_and_names_do_not(tmp_path, made_up_language):
    own = OwnVoice(tmp_path)
    own.keep("xx", "chant", NINE)
    own.keep(NAMES, "Zoë", NINE)
    assert own.clip("chant") == own.name(" ZOE\u0308") == NINE
    locales.speak("en")
    assert (own.clip("chant"), own.name("Zoë")) == (None, NINE)


@pytest.mark.parametrize("name", ["../../x", "..", "50%41", "小明", "😀" * 24, "a.new"])
def test_any_name_stays_on_its_shelf(tmp_path, name):
    OwnVoice(tmp_path).keep(NAMES, name, NINE)
    assert [path.parent.name for path in tmp_path.rglob("*") if path.is_file()] == [NAMES]
    assert OwnVoice(tmp_path).keys(NAMES) == {name}


def test_a_damaged_clip_is_passed_over_and_a_bad_disk_is_explained(tmp_path):
    own = OwnVoice(tmp_path)
    own.keep("en", "chant", NINE)
    for damaged in (b"", TAKE[:30], TAKE[:45], bytes(100)):
        (tmp_path / "own-voice/en/chant.wav").write_bytes(damaged)
        assert own.clip("chant") is None
    (tmp_path / "own-voice/names").touch()
    with pytest.raises(Refusal, match="cannot be changed"):
        own.keep(NAMES, "Gran", NINE)


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("box"), QUICK, blips=False)
    yield served
    served.kill()


def upload(box, data=TAKE, network=False, **subject):
    return box.post(f"recordings/takes?{urlencode(subject)}", data, network=network)


def record(box, **subject):
    take = upload(box, **subject)[1]
    assert box.post("recordings/keep", take) == (200, {})
    return box.get(f"recordings/takes/{take['take']}")


def test_a_call_is_heard_back_kept_through_a_kill_and_removed(box):
    shipped = box.get("calls/1")
    take = upload(box, key="call_1")[1]
    heard = box.get(f"recordings/takes/{take['take']}")
    assert abs(lead_in_ms(from_clip(heard), NINE)) <= 60 and box.get("calls/1") == shipped
    box.post("recordings/keep", take)
    assert box.get("calls/1") == heard
    box.restart()
    assert box.get("calls/1") == heard
    assert [clip["words"] for clip in box.get("recordings")["clips"] if clip["kept"]] == ["One!"]
    assert "Record it again" in box.post("recordings/keep", take)[1]["error"]
    assert box.post("recordings/remove", {"key": "call_1"}) == (200, {})
    assert box.get("calls/1") == shipped


def test_a_name_follows_a_rename_and_can_be_removed_after_its_owner(box):
    def said(name):
        return box.post("voice", {"words": [{"name": name, "seat": "red"}]})[1]

    assert "Nobody in the family" in upload(box, name="Маша")[1]["error"]
    box.post("family", {"do": "add", "name": "Маша"})
    heard = record(box, name="Маша")
    assert said("Маша") == heard
    box.post("family", {"do": "rename", "name": "Маша", "to": "A/B"})
    assert said("A/B") == heard != said("Маша")
    box.post("family", {"do": "remove", "name": "A/B"})
    assert box.get("recordings")["names"] == [{"name": "a/b", "kept": True}]
    box.post("recordings/remove", {"name": "a/b"})
    assert box.get("recordings")["names"] == []


@pytest.mark.parametrize(
    ("data", "key", "cause"),
    [
        (random.Random(1).randbytes(5000), "chant", "damaged|extra"),
        (to_wav(pause(1000)), "chant", "silent"),
        (to_wav(array("h", [9000, -9000]) * 11 * RATE), "chant", "longer than 20 seconds"),
        (to_wav(pause(500) + NINE + pause(500) + NINE), "call_1", "more than one word"),
        (TAKE, "../chant", "no clip"),
    ],
    ids=range(5),
)
def test_a_bad_upload_is_refused_with_its_cause(box, data, key, cause):
    status, answer = upload(box, data, key=key)
    assert status in (404, 409) and any(each in answer["error"] for each in cause.split("|"))


def test_it_needs_control(box):
    take = upload(box, key="chant")[1]
    assert upload(box, b"RIFF", network=True, key="chant")[0] == 401
    assert box.ask("GET", f"/api/v1/recordings/takes/{take['take']}", network=True)[0] == 401
    assert box.post("recordings/keep", take, network=True)[0] == 401
    assert box.post("recordings/remove", {"key": "chant"}, network=True)[0] == 401


def test_the_limit_is_held_unread_or_unstated_and_other_routes_keep_theirs(box):
    for headers, body in (
        ({"Content-Length": LARGEST_FILE + 1}, None),
        ({}, [bytes(LARGEST_FILE), b"x"]),
    ):
        with closing(http.client.HTTPConnection("127.0.0.1", box.port)) as line:
            line.request("POST", "/api/v1/recordings/takes?key=chant", body, headers)
            response = line.getresponse()
            assert response.status == 413 and b"32 MiB" in response.read()
    assert box.post("recordings/keep", bytes(LARGEST_MESSAGE + 1))[0] == 413


@pytest.fixture
def data(tmp_path):
    catbox("family", "Gran", data=tmp_path / "data")
    own = OwnVoice(tmp_path / "data")
    own.keep(NAMES, "Gran", NINE)
    own.keep("en", "chant", NINE)
    return tmp_path / "data"


def test_a_backup_holds_them_and_a_restore_sets_the_present_ones_aside(data, tmp_path):
    own = OwnVoice(data)
    assert "2 recordings" in catbox("backup", tmp_path / "copy", data=data)
    own.remove(NAMES, "Gran")
    own.keep("en", "strikes", NINE)
    assert "own-voice.replaced-1" in catbox("restore", tmp_path / "copy", data=data)
    assert (own.name("Gran"), own.keys("en")) == (NINE, {"chant"})
    assert (data / "own-voice.replaced-1/en/strikes.wav").exists()
    assert NINE.tobytes()[:500] not in (data / "catbox.db").read_bytes()


@pytest.mark.parametrize("change", ["wav = x'00'", "path = '../' || path", "path = rowid"])
def test_a_backup_with_a_damaged_recording_changes_nothing(data, tmp_path, change):
    catbox("backup", tmp_path / "copy", data=data)
    with closing(sqlite3.connect(tmp_path / "copy")) as db, db:
        db.execute(f"UPDATE recordings SET {change}")
    assert "Nothing was changed" in catbox("restore", tmp_path / "copy", data=data, code=2)
    assert OwnVoice(data).name("Gran") == NINE


def test_the_terminal_renames_and_forgets_a_name(data):
    own = OwnVoice(data)
    catbox("family", "gran", "--rename", "Nan", data=data)
    assert (own.keys(NAMES), own.name("Nan")) == ({"nan"}, NINE)
    catbox("family", "Nan", "--remove", data=data)
    catbox("forget", "NAN", "--yes", data=data)
    assert (own.keys(NAMES), own.keys("en")) == (set(), {"chant"})
