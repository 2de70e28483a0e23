"""What a scoreboard looks like on screens of every size."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catbox.core.cues import Board, Row
from catbox.core.inputs import SEATS
from catbox.core.time import MS, SECOND
from catbox.devices.displays.layout import PAGE_TIME, lay_out
from catbox.devices.displays.letters import SAFE
from tests.devices.displays.usb import board


def read(cue, columns, rows, now=0, since=0):
    return [line.rstrip() for line in lay_out(cue, columns, rows, now, since).lines]


def test_marks_stand_beside_the_score():
    marks = ("cat", "turn", "winner", "out", "")
    rows = tuple(Row(SEATS[n], SEATS[n], 10**n, mark) for n, mark in enumerate(marks))
    assert read(Board("", rows), 16, 6)[1:] == [
        "cat      ^    1",
        "red      >   10",
        "yellow   *  100",
        "green       out",
        "blue      10000",
    ]


def test_a_few_players_keep_their_whole_names_on_16x2():
    cue = board(players=("Grandma", "Uncle", "Cousin"))
    pages = [read(cue, 16, 2, turn * PAGE_TIME)[1] for turn in range(4)]
    assert pages == ["Grandma     100", "Uncle       105", "Cousin      110", "Grandma     100"]


def test_names_that_are_cut_short_stay_apart():
    cue = board(players=("Gran", "Grandad", "Grandma", "Cousin 1", "Cousin 2", "猫", "🐭"))
    assert read(cue, 20, 4) == [
        "Throw 1   Gran  100",
        "Grana 105 Granm 110",
        "Cous1 115 Cous2 120",
        "purpl 125 white 130",
    ]


def test_a_long_headline_is_read_from_its_start_and_the_scores_keep_turning():
    cue, since = board("Put the mice on the mat"), 5 * SECOND
    assert read(cue, 16, 2, since, since) == ["Put the mice on", "blu 120 pur 125"]
    assert read(cue, 16, 2, since + PAGE_TIME, since) == ["the mat", "whi 130"]


def test_an_urgent_headline_shows_whole_even_if_the_scores_must_then_take_turns():
    assert read(board("ONE!", urgent=True), 20, 4)[0] == "   ONE!   cat   100"
    assert read(board("Die: purple", urgent=True), 20, 4)[0].strip() == "Die: purple"


@pytest.mark.parametrize(
    ("left", "clock"), [(600 * SECOND, "10:00"), (59_001 * MS, "1:00"), (1, "0:01"), (-5, "0:00")]
)
def test_a_timed_game_counts_down(left, clock):
    cue = board(players=("Mum", "Dad"), ends_at=1000 * SECOND)
    assert read(cue, 20, 4, cue.ends_at - left)[0].split() == ["Throw", "1", clock]


def test_a_board_that_fits_never_needs_redrawing():
    assert lay_out(board(), 20, 4, 0).until is None


ROWS = st.lists(
    st.tuples(st.text(max_size=24), st.integers(0, 2 * 10**9) | st.integers(0, 200)), max_size=7
).map(lambda players: tuple(Row(name, SEATS[n], score) for n, (name, score) in enumerate(players)))
BOARDS = st.builds(
    Board, st.text(max_size=80), ROWS, st.booleans(), st.none() | st.integers(0, 10**12)
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(BOARDS, st.sampled_from([16, 17, 20, 40]), st.integers(2, 8), st.integers(0, 10**12))
def test_any_board_on_any_screen(cue, columns, rows, now):
    lines, until = lay_out(cue, columns, rows, now)
    assert [len(line) for line in lines] == [columns] * rows
    assert set("".join(lines)) <= SAFE
    assert all(line.endswith(" ") for line in lines)

    assert until is None or until > now
    assert lay_out(cue, columns, rows, until - 1 if until else now + 10**13).lines == lines

    pages = (lay_out(cue, columns, rows, now + turn * PAGE_TIME).lines for turn in range(7))
    words = {word for page in pages for line in page for word in line.split()}
    assert {str(row.score) for row in cue.rows} <= words
