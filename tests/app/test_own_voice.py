"""The family's own voice: uploads as phones make them, and what becomes of a kept clip."""

import http.client
import io
import random
from array import array
from contextlib import closing
from urllib.parse import urlencode

import av
import pytest

from catbox import locales
from catbox.core.errors import Refusal
from catbox.devices.audio.recordings import LARGEST_FILE, NAMES, Recordings
from catbox.devices.audio.samples import RATE, from_wav, pause, to_wav
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.trimming import clip_from
from catbox.devices.audio.voice import CLIPS, Voice
from catbox.journal.items import JournalItems
from catbox.web.limits import LARGEST_MESSAGE
from tests.devices.audio.test_recordings import in_a_room, lead_in_ms
from tests.journal.kit import catbox
from tests.web.served import QUICK, Served

NINE = from_wav((CLIPS / "call_9.wav").read_bytes())
TAKE = in_a_room(NINE, "tap")


def from_a_phone(form, codec, rate, *, film=False):
    saved = io.BytesIO()
    with av.open(saved, "w", format=form) as file, av.open(io.BytesIO(TAKE)) as source:
        file.metadata["title"] = "Memo"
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
    assert abs(lead_in_ms(clip_from(data, "call_1"), NINE)) <= 60


@pytest.mark.parametrize(("form", "codec"), [("ipod", "aac"), ("wav", "pcm_s16le")])
def test_a_title_that_is_not_unicode_does_no_harm(form, codec):
    data = from_a_phone(form, codec, 44100)
    assert b"Memo" in data
    assert clip_from(data.replace(b"Memo", b"M\xe9m\xe9"), "chant") == clip_from(data, "chant")


def test_a_track_that_has_no_decoder_is_passed_over():
    """As in an iPhone's spatial recording, whose extra track is tagged "apac"."""
    saved = io.BytesIO()
    with av.open(saved, "w", format="mov") as file, av.open(io.BytesIO(TAKE)) as source:
        tracks = [file.add_stream(codec, rate=RATE, layout="mono") for codec in ("alac", "aac")]
        for frame in (*source.decode(audio=0), None):
            for track in tracks:
                file.mux(track.encode(frame))
    spatial = saved.getvalue().replace(b"alac", b"apac")
    assert abs(lead_in_ms(clip_from(spatial, "call_1"), NINE)) <= 60


def test_a_film_with_no_sound_is_called_that():
    saved = io.BytesIO()
    with av.open(saved, "w", format="mov") as file:
        picture = file.add_stream("mpeg4", rate=30, width=64, height=64)
        file.mux(picture.encode(av.VideoFrame(64, 64, "yuv420p")) + picture.encode(None))
    with pytest.raises(Refusal, match="a film with no sound"):
        clip_from(saved.getvalue(), "chant")


def test_lines_go_by_language_and_a_damaged_one_is_passed_over(tmp_path, made_up_language):
    def chant():
        return Voice(SoundSettings(), None, items).say(["chant"])

    items = JournalItems(tmp_path)
    shipped = chant()
    Recordings(items).keep("xx", "chant", NINE)
    assert chant() == NINE
    locales.speak("en")
    for damaged in (b"", TAKE[:30], TAKE[:45], bytes(100)):
        items.put("voice/en/chant", damaged)
        assert chant() == shipped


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
    assert abs(lead_in_ms(from_wav(heard), NINE)) <= 60 and box.get("calls/1") == shipped
    box.post("recordings/keep", take)
    assert box.get("calls/1") == heard
    box.restart()
    assert box.get("calls/1") == heard
    assert [clip["words"] for clip in box.get("recordings")["clips"] if clip["kept"]] == ["One!"]
    assert "Record it again" in box.post("recordings/keep", take)[1]["error"]
    assert box.post("recordings/remove", {"key": "call_1"}) == (200, {})
    assert box.get("calls/1") == shipped


def test_a_name_follows_a_rename_and_can_be_removed_after_its_owner(box):
    def said(name, person=""):
        return box.post("voice", {"words": [{"name": name, "seat": "red", "person": person}]})[1]

    assert "Nobody in the family" in upload(box, name="Маша")[1]["error"]
    box.post("family", {"do": "add", "name": "Маша"})
    heard = record(box, name="Маша")
    [masha] = (each["id"] for each in box.get("recordings")["names"])
    assert said("Маша", masha) == said("Маша") == heard != said("Маша", "a-guest")
    box.post("family", {"do": "rename", "name": "Маша", "to": "A/B"})
    assert said("A/B", masha) == heard != said("Маша")
    box.post("family", {"do": "remove", "name": "A/B"})
    assert box.get("recordings")["names"] == [{"name": "A/B", "id": masha, "kept": True}]
    box.post("recordings/remove", {"name": "a/b"})
    assert box.get("recordings")["names"] == []


def test_a_forget_takes_the_recording_and_a_take_that_waits(box):
    box.post("family", {"do": "add", "name": "Tom"})
    heard, take = record(box, name="Tom"), upload(box, name="Tom")[1]
    assert box.post("family", {"do": "forget", "name": "Tom"})[0] == 200
    assert box.ask("GET", f"/api/v1/recordings/takes/{take['take']}")[0] == 404
    assert box.post("recordings/keep", take)[0] == 404
    assert not Recordings(JournalItems(box.data)).keys(NAMES)
    files = [path for path in box.data.rglob("*") if path.is_file()]
    assert not [path for path in files if heard[2000:2200] in path.read_bytes()]


@pytest.mark.parametrize(
    ("data", "key", "cause"),
    [
        (random.Random(1).randbytes(5000), "chant", "damaged"),
        (to_wav(pause(1000)), "chant", "silent"),
        (to_wav(array("h", [9000, -9000]) * 11 * RATE), "chant", "longer than 20 seconds"),
        (to_wav(pause(500) + NINE + pause(500) + NINE), "call_1", "more than one word"),
        (TAKE, "../chant", "no clip"),
    ],
    ids=range(5),
)
def test_a_bad_upload_is_refused_with_its_cause(box, data, key, cause):
    status, answer = upload(box, data, key=key)
    assert status in (404, 409) and cause in answer["error"]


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


def test_a_backup_holds_them(tmp_path):
    catbox("family", "Gran", data=tmp_path / "old")
    Recordings(JournalItems(tmp_path / "old")).keep("en", "chant", NINE)
    catbox("backup", tmp_path / "copy", data=tmp_path / "old")
    catbox("restore", tmp_path / "copy", data=tmp_path / "new")
    assert Recordings(JournalItems(tmp_path / "new")).get("en", "chant") == NINE
