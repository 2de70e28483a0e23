"""The Cat calls aloud into the loopback card, and the installed service listens."""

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


def test_a_game_that_the_cat_calls_aloud(guest, figure):
    guest.do("start_afresh", settings=SETTINGS)
    guest.do("sit_down", mice=MICE, prompt=NEW_GAME)
    truths = [
        guest.do("call_aloud", numbers=[3, 1], steps=["red", "bowl", "green"]),
        guest.do("call_aloud", numbers=[1], steps=["green", "red", "bowl"]),
    ]
    guest.do("call_aloud", numbers=[2], steps=["bowl"])
    guest.do("hear", pattern="The winner|draw|tie")
    *honest, cheating = stored(guest)["throws"]
    assert [verdict["verdict"] for verdict in cheating["verdicts"]] == ["early_bowl"]
    gaps = []
    for throw, truth in zip(honest, truths, strict=True):
        check_throw(throw, truth, MICE)
        zero = sum(truth["moves"]["bowl"]) / 2 - (throw["landing_ms"] - throw["zero_ms"])
        gaps.append(zero - truth["began"])
    figure(f"Time zero minus the start of the Cat's word: {gaps[0]:+.1f}, {gaps[1]:+.1f} ms.")
    assert max(map(abs, gaps)) < 30
