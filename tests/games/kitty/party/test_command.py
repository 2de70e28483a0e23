import re
import shutil

import pytest
from click.testing import CliRunner

from catbox.app.cli.main import main
from catbox.games.kitty.rules.settings import NICKNAMES
from tests.games.kitty.party.boxes import PartyBox, hurry
from tests.games.kitty.party.room import RELEASED, holding
from tests.web.served import eventually


def party(*arguments, **more):
    return CliRunner().invoke(main, ["party", *map(str, arguments)], **more)


def test_check_prints_the_names_and_the_plan_however_they_are_given(tmp_path):
    (file := tmp_path / "class").write_text("Ada\nBen\nMary Jane\n")
    for result in (
        party("--check", "--minutes", 9, file),
        party("--check", "--minutes", 9, "Ada,", "Ben,", "Mary Jane"),
        party("--check", "--minutes", 9, "-", input=file.read_text()),
    ):
        assert [line.split()[:2] for line in result.output.splitlines()[1:4]] == [
            ["1", "Ada"], ["2", "Ben"], ["3", "Mary"]
        ]  # fmt: skip
        assert result.output.endswith(
            "3 on one mat: 3 heats each and a final, in about 8 minutes.\n"
        )


def test_a_child_called_kid_is_no_heading():
    assert "5 on one mat" in party("--check", "Ada", "Ben", "Kid", "Cy", "Di").output


def test_check_shows_the_columns_both_names_the_rows_left_out_and_the_guessed_letters(tmp_path):
    text = "Surname;Forename;Form\nMüller;Zoë;3B\n[b]Li;Renée;3B\nTotal;;2\n"
    (file := tmp_path / "class.csv").write_bytes(text.encode("cp1252"))
    lines = [re.split(r"  +", line.strip()) for line in party("--check", file).output.splitlines()]
    assert lines[:6] == [
        ["Line", "Column 1: Surname", "Column 2: First name", "Spoken", "Printed", "Left out"],
        ["1", "Surname", "Forename", "This looks like a title or a heading."],
        ["2", "Müller", "Zoë", "Zoë", "Zoë Müller"],
        ["3", "[b]Li", "Renée", "Renée", "Renée [b]Li"],
        ["4", "Total", "This does not look like a child's name."],
        ["Columns not used: 3 ('Form')."],
    ]
    assert "read as Windows-125" in lines[6][0] and "CSV UTF-8" in lines[6][0]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["clas.csv"], "clas.csv cannot be read"),
        (["a.csv", "b.csv"], "one file"),
        (["--broker", "mqtt://nas"], "--broker cannot be"),
        (["--broker", "nas:70000"], "--broker cannot be"),
        (["--broker", "nas", "--secret", "sesame"], "that the host shows"),
        (["--no-mat"], "Add --broker"),
        (["--results"], "There is no party"),
        (["Ada", "--forget"], "go alone"),
        (["Ada", "--sim", "--port", 0], "two children at least"),
        (["Ada", "Ben", "--minutes", 1, "--sim", "--port", 0], "need 4 minutes, not 1"),
    ],
)
def test_mistakes_are_refused_with_the_cure(tmp_path, arguments, why):
    result = party(*arguments, "--data", tmp_path)
    assert result.exit_code == 2 and why in result.output


def test_a_party_carries_on_after_a_power_cut_and_answers_the_terminal_as_it_runs(tmp_path):
    box = PartyBox(tmp_path / "box", "Quentin", "Xanthe", "--minutes", 4, prelude=hurry(10))
    data = ("--data", str(box.data))
    try:
        first = box.until(lambda party: party["heats"][0]["state"] == "done")["heats"][0]
        assert "Let's play!" in box.log
        assert not [name for name in NICKNAMES.values() if name in box.log]
        box.kill()
        box.start()
        assert box.until(lambda party: party["phase"] == "over")["heats"][0] == first
        assert "Xanthe" in party("--results", *data).output

        assert (
            CliRunner().invoke(main, ["undo", "--game", "1", "--throw", "1", *data]).exit_code == 0
        )
        box.until(lambda party: party["heats"][0] != first, seconds=30)

        assert party("--forget", *data).exit_code == 0
        eventually(lambda: box.ask("party")["party"] is None)
        assert not holding(box.data, "Xanthe")
    finally:
        box.kill()


def test_the_guests_can_be_forgotten_while_the_box_is_off(tmp_path):
    shutil.copytree(
        RELEASED.data, data := tmp_path / "data", ignore=shutil.ignore_patterns("*.csv")
    )
    assert "Xanthe Okafor" in party("--results", "--data", data).output
    assert party("--forget", "--data", data).exit_code == 0
    assert not holding(data, "Xanthe", "Okafor")
    assert "There is no party" in party("--results", "--data", data).output
