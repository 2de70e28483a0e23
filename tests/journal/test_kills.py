"""A short seeded run of `make kills`."""

import sys

import pytest

from bench import kills

SIGNS_BUT_NEVER_SAVES = """
from catbox.journal.writer import Writer
Writer.note = lambda self, cue: cue.receipt.sign(0)
import catbox.__main__
"""


def test_kills_lose_no_announced_throw():
    count = kills.kill_in_one_folder(10, "ci", True, kills.CATBOX)
    assert count["kills"] == 10
    assert count["announced"] >= 10


def test_kills_on_the_real_clock_lose_no_announced_throw():
    assert kills.kill_in_one_folder(1, "ci", False, kills.CATBOX)["announced"] >= 1


def test_a_throw_counts_as_announced_whatever_the_cat_is_called():
    verdicts = ["Plum brought the bowl down on Five.", "Gran missed.", "Tom caught two mice."]
    said = "".join(f"The die is red.\n{verdict}\n" for verdict in verdicts)
    assert kills.heard_in(said) == [{verdict} for verdict in verdicts]


def test_a_box_that_announces_what_it_has_not_saved_is_found_out():
    with pytest.raises(kills.Broken, match="an announced throw was lost"):
        kills.kill_in_one_folder(10, "ci", True, [sys.executable, "-c", SIGNS_BUT_NEVER_SAVES])
