"""A USB speaker comes and goes. The loopback card stands for a Pi's empty headphone socket."""

import re

import pytest

from tests.kernel.play import BRISK, NEW_GAME, check_game, tap

MICE = ("red", "blue")
STEPS = ["red", "bowl", "blue"]


@pytest.fixture
def guest(guest):
    guest.sh("systemctl stop catbox; echo -n Headphones > /sys/class/sound/card0/id")
    yield guest
    guest.sh("systemctl stop catbox; rmmod uhci_hcd || true")
    guest.sh("echo -n Loopback > /sys/class/sound/card0/id")


def test_a_usb_speaker_is_plugged_in_late_knocked_out_and_put_back(guest):
    guest.do("start_afresh", settings=BRISK + 'recordings = "/rig/blips"\n')
    guest.do("hear", pattern=NEW_GAME)
    guest.sh("until grep -q RUNNING /proc/asound/card0/pcm0p/sub0/status; do sleep 0.1; done")
    guest.do("plug_speaker")
    guest.do("hear", pattern="The voice has moved")
    (speaker,) = guest.do("playing_on")
    assert speaker != "Headphones"
    guest.do("sit_down", mice=MICE)
    truths = [guest.do("throw", steps=STEPS)]

    tap(guest, "start", "Paused")
    guest.do("pull_speaker")
    guest.do("hear", pattern="numbers are shown")
    guest.sh("sleep 6")  # it has looked again by now
    guest.do("press", button="start", seconds=0.2)
    truths.append(guest.do("throw", steps=STEPS))
    tap(guest, "start", "Paused")
    assert guest.do("playing_on") == []
    assert "There is sound now" not in guest.do("said")

    guest.do("plug_speaker")
    guest.do("hear", pattern="There is sound now")
    assert guest.do("playing_on") == [speaker]
    guest.do("press", button="start", seconds=0.2)
    truths.append(guest.do("throw", steps=STEPS))
    check_game(guest, truths, MICE)
    assert "not heard" not in guest.do("said")


def test_a_usb_speaker_that_is_muted_and_low_is_turned_up(guest):
    guest.do("plug_speaker")
    control = "'Audio Output Volume Control'"
    before = guest.sh(f"udevadm settle; amixer -c Audio sset {control} 20% mute")
    assert "[off]" in before and "[20%]" in before
    guest.do("start_afresh", settings="")
    guest.sh("until grep -q RUNNING /proc/asound/Audio/pcm0p/sub0/status; do sleep 0.1; done")
    after = guest.sh(f"amixer -c Audio sget {control}")
    assert "[on]" in after and "[20%]" not in after
    assert abs(float(re.search(r"\[(\S+)dB\]", after)[1])) < 1
