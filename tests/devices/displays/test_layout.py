"""What a scoreboard looks like on screens of every size."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catbox import locales
from catbox.core.cues import Board, Row
from catbox.core.inputs import SEATS
from catbox.core.time import MS, SECOND
from catbox.devices.displays.layout import PAGE_TIME, lay_out
from catbox.devices.displays.letters import SAFE
from tests.devices.displays.usb import board
from tests.table import Table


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
        "Mao   125 White 130",
    ]


def test_other_scripts_are_spelt_in_latin_letters_and_stay_in_their_columns():
    cue = board("小明和Маша赢了\uff01", players=("小明", "小红", "Маша", "Zoë🐭"))
    assert read(cue, 20, 6) == [
        "XiaoMing He Masha",
        "Ying Le!",
        "XiaoMing        100",
        "XiaoHong        105",
        "Masha           110",
        "Zoe             115",
    ]
    assert read(cue, 20, 4)[2:] == ["XiaoM 100 XiaoH 105", "Masha 110 Zoe   115"]
    assert read(board("¡Uno!", players=()), 16, 2)[0] == "Uno!"


def test_a_game_in_another_language_shows_none_of_the_english_words(made_up_language):
    def words_of_a_game():
        table = Table({"game": {"throws_each": 1}})
        table.start("red")
        table.throw(red=300, bowl=400)
        table.throw(bowl=400)
        table.until_phase("over")
        boards = [*table.cues(Board), Board("", (Row("🐭", "blue", 0, "out"),))]
        table.box.close()
        shown = " ".join(line for each in boards for line in read(each, 40, 8))
        return set(re.findall("[a-z]{3,}", shown.lower()))  # its word for "on" is spelt alike

    foreign = words_of_a_game()
    locales.speak("en")
    english = words_of_a_game()
    assert english > {"throw", "cherry", "blue", "out"}
    assert len(foreign) >= len(english) and not foreign & english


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
