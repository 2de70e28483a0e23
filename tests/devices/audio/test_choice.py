"""Cards come and go, are turned down, or are somebody else's. Nothing names a device."""

from contextlib import closing

import pytest
from msgspec import Struct

from catbox.app.doctor.sound import try_speaker
from catbox.core.cues import Scene
from catbox.core.time import MS
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.finding import likely_devices, open_pcm
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.system_speaker import SystemSpeaker


def throwing(room, mid_throw):
    room.send(Scene("kitty", Struct(), mid_throw=mid_throw))


def calls_on(room, air):
    """Whether a call is vouched for, and dated by when it sounded there."""
    since, receipt = room.now, room.call(1)
    room.wait(2500)
    heard = air.sounded(since)
    return bool(receipt.at and heard and abs(receipt.at - heard[0]) < MS)


def test_a_speaker_that_is_plugged_in_late_takes_over_from_the_jack(room):
    jack = room.plug("Headphones")
    room.switch_on(None)
    assert calls_on(room, jack)
    room.wait(40_000)
    speaker = room.plug("Speaker")
    room.wait(3000)
    assert calls_on(room, speaker)
    assert room.notices == ["The voice has moved to 'plughw:CARD=Speaker'."]


def test_it_does_not_change_cards_in_the_middle_of_a_throw(room):
    jack = room.plug("Headphones")
    room.switch_on(None)
    throwing(room, True)
    speaker = room.plug("Speaker")
    room.wait(10_000)
    assert calls_on(room, jack)
    throwing(room, False)
    room.wait(200)
    assert calls_on(room, speaker)


@pytest.mark.parametrize("other", [("Headphones", "p"), ("Microphone", "pc")])
@pytest.mark.parametrize("comes_later", [False, True])
def test_when_the_speaker_goes_no_other_card_vouches_until_it_is_back(room, other, comes_later):
    socket = None if comes_later else room.plug(*other)
    room.plug("Speaker")
    room.switch_on(None)
    socket = socket or room.plug(*other)
    room.wait(3000)
    cut_off = room.call(1)
    room.pull("Speaker")
    for _ in range(10):
        room.wait(2000)
        assert not room.call(1).promised
    assert cut_off.failed and not socket.sounded() and len(room.notices) == 1
    speaker = room.plug("Speaker")
    room.wait(6000)
    assert calls_on(room, speaker) and room.notices[1:] == ["There is sound now."]


def test_another_speaker_may_take_the_place_of_one_that_has_gone(room):
    room.plug("Headphones")
    room.plug("Speaker")
    room.switch_on(None)
    room.pull("Speaker")
    room.wait(3000)
    other = room.plug("Other")
    room.wait(6000)
    assert calls_on(room, other)


def test_a_new_card_that_does_not_open_at_first_is_tried_again(room):
    room.plug("Headphones")
    room.switch_on(None)
    speaker = room.plug("Speaker")
    speaker.card.unplugged = 1  # listed, but udev has yet to hand it over
    room.wait(5000)
    speaker.card.unplugged = 0
    room.wait(3000)
    assert calls_on(room, speaker)


def test_plugging_in_a_microphone_leaves_the_stream_alone(room):
    speaker = room.plug("Speaker")
    room.switch_on(None)
    room.plug("Microphone", "c")
    room.wait(20_000)
    assert speaker.card.starts == 1 and not room.notices


def test_the_mixer_is_unmuted_and_set_to_0_db_even_if_udev_comes_after(room):
    speaker = room.plug("Speaker")
    speaker.card.muted = 1
    room.switch_on(None)
    assert (speaker.card.decibels, speaker.card.muted) == (0, 0)
    speaker.card.decibels = -20
    room.wait(7000)
    assert speaker.card.decibels == 0


def test_a_card_that_is_in_use_is_shared_and_its_mixer_left_alone(room):
    room.plug("Headphones")
    speaker = room.plug("Speaker")
    speaker.card.busy = 1
    room.share("Speaker")
    room.switch_on(None)
    assert calls_on(room, speaker) and speaker.card.decibels == -20


def test_a_card_that_cannot_be_shared_is_waited_for(room):
    room.plug("Headphones")
    speaker = room.plug("Speaker")
    speaker.card.busy = 1
    room.switch_on(None)
    assert "busy" in room.notices[0] and not room.call(1).promised
    speaker.card.busy = 0
    room.wait(6000)
    assert calls_on(room, speaker)


def test_with_no_card_listed_the_default_is_used(room):
    room.config.write_text(room.config.read_text() + "pcm.default card\n")
    room.switch_on(None)
    assert calls_on(room, room)


def test_a_desktop_is_spoken_through_by_its_plug_in_or_else_by_its_player(room, monkeypatch):
    room.plug("Speaker")
    (room.folder / "pipewire-0").touch()
    (room.folder / "pw-play").touch(0o755)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(room.folder))
    monkeypatch.setenv("PATH", str(room.folder))
    assert isinstance(voice_output(SoundSettings()), SystemSpeaker)
    room.config.write_text(room.config.read_text() + "pcm.pipewire card\n")
    room.config.rename(room.folder / "with-plug-in.conf")  # ALSA rereads only a changed path
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(room.folder / "with-plug-in.conf"))
    room.switch_on(None)
    assert calls_on(room, room)


@pytest.mark.parametrize(
    ("device", "settings", "late_ms"),
    [
        ("hdmi", {}, None),
        ("bluealsa", {}, None),
        ("pipewire", {}, None),
        ("hdmi", {"latency_ms": 12, "latency_device": "card"}, None),
        ("hdmi", {"latency_ms": 180, "latency_device": "hdmi"}, 180),
        ("hdmi", {"latency_ms": 0, "latency_device": "hdmi"}, 0),
        ("hdmi", {"latency_ms": 180}, 180),
        ("card", {}, 0),
        ("card", {"latency_ms": 180, "latency_device": "hdmi"}, 0),
    ],
)
def test_a_speaker_that_may_be_late_says_so_until_it_has_itself_been_measured(
    room, device, settings, late_ms
):
    aliases = "".join(f"pcm.{name} card\n" for name in ("hdmi", "bluealsa", "pipewire"))
    room.config.write_text(room.config.read_text() + aliases)
    room.switch_on(device, **settings)
    room.wait_for(call := room.call(1))
    room.wait(1000)
    assert call.maybe_late == room.say("cat").maybe_late == (late_ms is None)
    assert ["cannot rule on guesses" in each for each in room.notices] == [True] * call.maybe_late
    assert abs(call.at - room.sounded()[0] - (late_ms or 0) * MS) < MS


def test_the_box_doubts_the_hdmi_that_it_chose_and_trusts_the_speaker_that_takes_over(room):
    by_name = 'pcm.default { @args [ CARD ] @args.CARD.type string type empty slave.pcm "card" }\n'
    room.config.write_text(room.config.read_text() + by_name)
    room.plug("vc4hdmi0")
    room.switch_on(None)
    room.wait_for(call := room.call(1))
    assert call.maybe_late and "'default:CARD=vc4hdmi0' may be late" in room.notices[0]
    room.plug("Speaker")
    room.wait(5000)
    room.wait_for(call := room.call(1))
    assert call.at and not call.maybe_late


@pytest.mark.parametrize("rate", [16_000, 44_100, 96_000])
def test_a_microphone_can_be_opened_at_its_own_rate(room, rate):
    room.card.rate = rate
    with closing(open_pcm("card", capture=True, rate=None)) as pcm:
        assert (pcm.rate, pcm.read()) == (rate, b"")
        room.freeze(200)
        assert len(pcm.read()) == 2 * rate // 5


def test_the_order_of_speakers_and_of_microphones(room):
    for card in ("vc4hdmi0 p", "Headphones p", "Loopback pc", "Yeti pc", "UAC p", "Mic c"):
        room.plug(*card.split())
    assert likely_devices() == [
        *(f"plughw:CARD={name}" for name in ("UAC", "Loopback", "Yeti", "Headphones")),
        "default:CARD=vc4hdmi0",
        "default",
    ]
    assert likely_devices(capture=True) == ["plughw:CARD=Mic", "plughw:CARD=Yeti", "default"]


@pytest.mark.parametrize(
    ("muted", "locked", "status", "words"),
    [
        (0, 0, "note", "PCM is down at -20 dB. The box turns it up"),
        (1, 1, "warn", "PCM is muted"),
    ],
)
def test_the_doctor_speaks_and_reports_the_mixer(room, voice, muted, locked, status, words):
    room.use_real_clock()
    speaker = room.plug("Speaker")
    speaker.card.muted, speaker.card.locked = muted, locked
    mixer, test = try_speaker(SoundSettings(volume=100))
    assert mixer.status == status and words in mixer.found
    assert test.status == "note" and "played on plughw:CARD=Speaker" in test.found
    speaker.card.now = speaker.card.epoch + 60_000 * MS
    assert speaker.has_heard(voice.say(["fx_join"]), speaker.card.epoch)


def test_the_doctor_says_why_it_cannot_speak(room):
    room.plug("Speaker").card.busy = 1
    (finding,) = try_speaker(SoundSettings())
    assert finding.status == "warn" and "busy" in finding.found and "Stop" in finding.cure
