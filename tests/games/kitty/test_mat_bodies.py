"""The usual mat under MuJoCo's hands. `make bench` has the figures; these check the workings."""

from collections import defaultdict
from random import Random

import numpy as np

from bench import races
from bench.bodies import sensing
from bench.bodies.hands import throws
from catbox.core.inputs import BOWL, COLOURS, MAT_INPUTS
from catbox.games.kitty.mat import Layout
from tests.table import Table

MAT = Layout()


def test_a_whole_match_on_simulated_pins_says_who_is_under_the_bowl():
    table, dice = Table({"game": {"throws_each": 1}}).start(*COLOURS), Random(1)
    sensors, motions, spare = (
        sensing.fit(MAT, dice),
        throws(MAT, 10, 200, "match"),
        defaultdict(list),
    )
    right = []
    for _ in range(1 + len(COLOURS)):
        one = table.until_one()
        while not spare[table.view.die]:
            spare[(motion := next(motions)).frozen].append(motion)
        motion = spare[table.view.die].pop()
        for edge in sensing.edges(MAT, sensors, motion, one, dice):
            if edge.at:
                table.move(edge.input, edge.on, edge.at)
        table.until_phase("verdict")
        said = {each.seat: each.verdict for each in table.view.last.verdicts}
        right += [said[m] == ("captured" if m in motion.caught else "escaped") for m in COLOURS]
        table.wait(500)
        for name in MAT_INPUTS:
            table.move(name, name in COLOURS)
        table.until(lambda: table.view.phase != "verdict")
    table.until_phase("over")
    assert right.count(False) <= 1  # MuJoCo's versions differ in their last digits


def test_mice_prop_the_bowl_up_and_the_landing_is_felt_all_the_same():
    motion = next(
        each for each in throws(MAT, 20, 100, "prop") if each.propping and not each.lifted
    )
    edges = sensing.edges(MAT, sensing.fit(MAT, Random(0)), motion, races.ONE, Random(0))
    assert np.hypot(*motion.bowl[-1, 3:]) > 0.01  # it is tilted
    assert [edge.on for edge in edges if edge.input == BOWL][-1]


def test_the_bodies_catch_out_a_mat_that_only_times_the_race():
    (old,) = races.play([races.ThreePads(180)], 15, races=100, seed="test")
    assert 0.6 < old.share < 0.96
