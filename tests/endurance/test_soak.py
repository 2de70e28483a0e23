"""A short `make soak`, with mishaps ten times as thick."""

import subprocess
import sys
from pathlib import Path

import pytest

# Seed 1 sticks the yellow mouse first.
LOADED_DIE = """
from itertools import cycle
from catbox.games.kitty.play.caller import Suspense
colours = cycle(["yellow", "yellow", "yellow", "red"])
Suspense.colour = lambda self: next(colours)
"""

STALLS_IN_ONE = """
from tests.table import Table
until_one, ones = Table.until_one, iter(range(1000))
def stall_twice(table):
    zero, clock = until_one(table), table.box.clock
    if (one := next(ones)) in (3, 12):
        clock.break_card("stalled", zero + 10_000_000)
    elif one in (4, 13):
        clock.mend_card("stalled")
    return zero
Table.until_one = stall_twice
"""


def soak(call, before=""):
    if sys.platform != "linux":
        pytest.skip("it reads /proc")
    # A process of its own, since a full disk is played by a limit on the whole process.
    done = subprocess.run(
        [sys.executable, "-c", f"{before}\nfrom bench.soak import soak\nprint(soak({call}))"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_no_wrong_verdict_and_no_lost_throw_while_everything_breaks():
    counted = soak("180, seed=1, length=30, often=0.1")
    for mishap in ("full disks", "sound cards lost", "displays", "clients", "wall clock", "stuck"):
        assert mishap in counted


def test_a_stuck_mouse_that_the_die_keeps_freezing_is_still_let_off():
    assert "'sensors that stuck': 1" in soak("20, seed=1, length=20, often=0", LOADED_DIE)


def test_a_throw_whose_one_is_cut_off_never_stands():
    counted = soak("20, seed=1, length=20, often=0", STALLS_IN_ONE)
    assert "'throws called off as unheard': 2," in counted.replace("}", ",")
