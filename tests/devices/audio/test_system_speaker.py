"""The fallback, through the real aplay on ALSA's file device."""

import shutil
import time

import pytest

from catbox.core.cues import Calling, Hush, Say
from catbox.core.receipt import Receipt
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.system_speaker import START_UP, SystemSpeaker
from tests.devices.audio.room import offer

pytestmark = pytest.mark.skipif(not shutil.which("aplay"), reason="aplay is absent")


@pytest.fixture
def notices():
    return []


@pytest.fixture
def player(tmp_path, monkeypatch, notices):
    config = tmp_path / "asound.conf"
    config.write_text(f'pcm.tape {{ type file slave.pcm.type null file "{tmp_path}/tape" }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    player = SystemSpeaker(SoundSettings(device="tape", volume=100))
    player.open(notices.append)
    player.tick(0)
    assert "cannot rule on guesses" in notices.pop().text
    yield player
    player.close()


def send(player, cue, now=0):
    offer(player, cue)
    player.show(cue, now)
    player.tick(now)
    return cue.receipt


def play_out(player, now):
    """Time stands still, however slow aplay is."""
    deadline = time.monotonic() + 30
    while player.tick(now) is not None:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_sentence_is_played_and_signed(player, voice, tmp_path):
    receipt = send(player, Say("", ("red", 10), Receipt(0)))
    play_out(player, 5)
    assert receipt.at == 5
    assert voice.say(["red", 10]).tobytes() in (tmp_path / "tape").read_bytes()
    assert not list(tmp_path.glob("catbox-*/*")), "words, which may hold a name, were left on disk"


def test_a_call_cuts_in_and_is_dated_by_the_guess(player, voice, tmp_path):
    send(player, Say("", ("red",), Receipt(0)))
    queued = Say("", ("blue",), Receipt(0))
    offer(player, queued)
    player.show(queued, 0)
    receipt = send(player, Calling(1, Receipt(0)))
    assert receipt.at is None
    play_out(player, START_UP + 5)
    assert receipt.maybe_late
    assert receipt.at == START_UP and queued.receipt.failed
    assert (tmp_path / "tape").read_bytes().startswith(voice.call(1).tobytes())


def test_a_hush_ends_the_player(player):
    receipt = send(player, Say("", ("red",), Receipt(0)))
    player.show(Hush(), 0)
    assert player.tick(0) is None and receipt.failed


def test_a_player_that_fails_voids_the_call_and_is_tried_again_later(player, tmp_path, notices):
    config = tmp_path / "asound.conf"
    working = config.read_text()
    config.write_text("")
    receipt = send(player, Calling(1, Receipt(0)))
    play_out(player, 0)
    assert receipt.failed and len(notices) == 1
    assert not send(player, Calling(1, Receipt(0))).promised
    config.write_text(working)
    later = 60 * 10**9
    receipt = send(player, Say("", ("red",), Receipt(later)), later)
    play_out(player, later)
    assert receipt.at == later and len(notices) == 2
