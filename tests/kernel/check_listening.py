"""The Cat calls aloud into the loopback card, and the installed service listens."""

import pytest

from tests.kernel.play import NEW_GAME, check_throw, stored

MICE = ("red", "green")
SETTINGS = """
[game]
throws_each = 1
caller = "voice"
[microphone]
device = "plughw:CARD=Loopback,DEV=0"
[sound]
recordings = "/rig/blips"
"""


@pytest.fixture(params=[44_100, 48_000])
def rate(request, guest):
    guest.sh("systemctl stop catbox")
    guest.do("plug_microphone", rate=request.param)
    yield request.param
    guest.do("pull_microphone")


def test_a_game_that_the_cat_calls_aloud(guest, rate, figure):
    guest.do("start_afresh", settings=SETTINGS)
    guest.do("sit_down", mice=MICE, prompt=NEW_GAME)
    truths = [
        guest.do("call_aloud", numbers=[3, 1], steps=["red", "bowl", "green"]),
        guest.do("call_aloud", numbers=[1], steps=["green", "red", "bowl"]),
    ]
    assert f"rate: {rate} " in truths[0]["stream"]
    guest.do("call_aloud", numbers=[2], steps=["bowl"])
    guest.do("hear", pattern="The winner|draw|tie")
    *honest, cheating = stored(guest)["throws"]
    assert [verdict["verdict"] for verdict in cheating["verdicts"]] == ["early_bowl"]
    gaps = []
    for throw, truth in zip(honest, truths, strict=True):
        check_throw(throw, truth, MICE)
        zero = sum(truth["moves"]["bowl"]) / 2 - (throw["landing_ms"] - throw["zero_ms"])
        gaps.append(zero - truth["began"])
    figure(f"At {rate} Hz, time zero minus the Cat's word: {gaps[0]:+.1f}, {gaps[1]:+.1f} ms.")
    assert max(map(abs, gaps)) < 30
