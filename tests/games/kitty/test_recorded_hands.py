"""Real bounce and real reaction times, through the simulated pins and the live caller."""

import csv
from collections import Counter
from random import Random

from catbox.core.inputs import COLOURS
from catbox.core.time import MS, from_ms
from tests.table import Table


def read(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_a_thousand_throws_and_no_wrong_verdict(shared):
    bursts = {True: [], False: []}
    for row in read(shared / "data/bounce.csv"):
        edges = [int(us) * 1000 for us in row["edges_us"].split()]
        bursts[row["settles_at"] == "1"].append(edges[1:])
    trials = read(shared / "data/reaction.csv")
    go = [
        from_ms(float(t["reaction_ms"])) for t in trials if t["signal"] == "go" and t["reaction_ms"]
    ]
    no_go = [t["reaction_ms"] for t in trials if t["signal"] == "no-go"]

    # Half the sensors are wired the other way round.
    inputs = {name: {"active": "high"} for name in COLOURS[::2]}
    game = {"format": "classic", "start_points": 100_000}
    table = Table({"game": game, "inputs": inputs, "pace": {"chance_of_one": 1}}).start(*COLOURS)
    dice, seen = Random(2), Counter()

    def move(name, on, at):
        bounce = dice.choice(bursts[on])
        seen["bounced"] += bool(bounce)
        table.move(name, on, at, bounce)

    for _ in range(1000):
        zero = table.until_one()
        landing, truth, moved = zero + dice.choice(go), {}, []
        move("bowl", True, landing)
        for mouse in COLOURS:
            if mouse == table.view.die:
                slip = dice.choice(no_go)
                leaves = zero + from_ms(float(slip)) if slip else None
                truth[mouse] = "broke_freeze" if leaves and leaves < landing else "captured"
            else:
                margin = dice.choice([-1, 1]) * dice.choice([1, 1, 2, 5, dice.randint(1, 20)]) * MS
                leaves = landing - margin if dice.random() < 0.5 else zero + dice.choice(go)
                truth[mouse] = "escaped" if leaves <= landing else "captured"
                seen["1 ms"] += abs(landing - leaves) == MS
            if leaves:
                move(mouse, False, leaves)
                moved.append(mouse)
        truth["cat"] = "trapped" if "captured" in truth.values() else "missed"
        table.until_phase("verdict")
        assert {v.player: v.verdict for v in table.view.last.verdicts} == truth
        seen.update(truth.values())
        for name in (*moved, "bowl"):
            move(name, name != "bowl", zero + 2500 * MS)
        table.onlooker.cues.clear()

    assert table.view.last.number == 1000
    assert min(seen[kind] for kind in ("escaped", "captured", "bounced", "1 ms")) > 500
    assert seen["broke_freeze"] > 10
