"""Games in the guest, and their verdicts worked out from when each line was really set."""

import json

NEW_GAME = "Put your mice on the mat"
UNFINISHED = "We did not finish"
# A match has one throw for each player. Only the pace is changed, to save time.
BRISK = """
[game]
throws_each = 1
[pace]
chance_of_one = 0.7
chant = false
tumble_ms = 200
pause_ms = 300
gap_ms = 200
[sound]
volume = 100
"""
ROUNDING = 0.01  # ms


def begin(guest, mice, settings="", full_voice=False):
    """Talk is most of a game, so all but the numbers are blips unless `full_voice` is set."""
    blips = "" if full_voice else 'recordings = "/rig/blips"\n'
    guest.do("start_afresh", settings=BRISK + blips + settings)
    guest.do("sit_down", mice=mice, prompt=NEW_GAME)


def tap(guest, button, pattern, seconds=0.2):
    """Press a button, and give the line that answers it."""
    guest.do("press", button=button, seconds=seconds)
    return guest.do("hear", pattern=pattern)


def as_parent(guest, command):
    return guest.sh(f"runuser -l mum -c '{command}' 2> /run/said || {{ cat /run/said; false; }}")


def stored(guest):
    return json.loads(as_parent(guest, "catbox replay --json"))


def rightful(truth, mouse):
    moves = truth["moves"]
    if mouse == truth["jumpy"]:
        return "broke_freeze" if mouse == truth["die"] else "false_start"
    return "escaped" if mouse in moves and moves[mouse] < moves["bowl"] else "captured"


def check_throw(throw, truth, mice):
    """Every verdict is right, and every margin is one that the true times allow."""
    due = {mouse: rightful(truth, mouse) for mouse in mice}
    due["cat"] = "trapped" if "captured" in due.values() else "missed"
    assert throw["die"] == truth["die"]
    assert sorted((v["seat"], v["verdict"]) for v in throw["verdicts"]) == sorted(due.items())
    margins = {verdict["seat"]: verdict["margin_ms"] for verdict in throw["verdicts"]}
    landed = truth["moves"]["bowl"]
    raced = set(mice) & truth["moves"].keys() - {truth["jumpy"]}
    for mouse in raced:
        left = truth["moves"][mouse]
        if left[0] < landed[0] + 70:  # a much later move is not kept as evidence
            least, most = landed[0] - left[1], landed[1] - left[0]
            assert least - ROUNDING <= margins[mouse] <= most + ROUNDING, (throw, truth)
    return [abs(margins[mouse]) for mouse in raced if margins[mouse] is not None]


def check_game(guest, truths, mice):
    """The game is over, and is stored as it was played. Gives its margins."""
    guest.do("hear", pattern="The winner")
    game = stored(guest)
    assert game["over"]
    margins, points = [], {"escaped": 10, "captured": -10, "false_start": -10, "broke_freeze": -10}
    total = 100 * (len(mice) + 1)
    for throw, truth in zip(game["throws"], truths, strict=True):
        margins += check_throw(throw, truth, mice)
        verdicts = [rightful(truth, mouse) for mouse in mice]
        total += sum(map(points.get, verdicts)) + (5 * verdicts.count("captured") or -10)
    assert sum(game["scores"].values()) == total
    return margins
