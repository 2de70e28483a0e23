import pytest
from click.testing import CliRunner

from catbox.app.cli.main import main
from catbox.games.kitty.rules.settings import NICKNAMES
from tests.games.kitty.party.boxes import PartyBox, hurry


def party(*arguments, **more):
    return CliRunner().invoke(main, ["party", *map(str, arguments)], **more)


def test_check_prints_the_names_and_the_plan_however_they_are_given(tmp_path):
    (file := tmp_path / "class").write_text("Ada\nBen\nMary Jane\n")
    for result in (
        party("--check", "--minutes", 9, file),
        party("--check", "--minutes", 9, "Ada,", "Ben,", "Mary Jane"),
        party("--check", "--minutes", 9, "-", input=file.read_text()),
    ):
        assert result.output.splitlines() == [
            *("Ada", "Ben", "Mary Jane"),
            "3 on one mat: 3 heats each and a final, in about 8 minutes.",
        ]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["clas.csv"], "clas.csv cannot be read"),
        (["a.csv", "b.csv"], "one file"),
        (["--broker", "mqtt://nas"], "--broker cannot be"),
        (["--broker", "nas:70000"], "--broker cannot be"),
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


def test_the_same_command_carries_on_after_a_power_cut_and_one_more_forgets(tmp_path):
    box = PartyBox(tmp_path / "box", "Quentin", "Xanthe", "--minutes", 4, prelude=hurry(10))
    try:
        first = box.until(lambda party: party["heats"][0]["state"] == "done")["heats"][0]
        box.kill()
        box.start()
        assert box.until(lambda party: party["phase"] == "over")["heats"][0] == first
        assert "Xanthe" in party("--results", "--data", box.data).output
        assert "Forget the guests" in party("--forget", "--data", box.data).output
    finally:
        box.kill()
    assert party("--forget", "--data", box.data).exit_code == 0
    assert not [p for p in box.data.iterdir() if p.is_file() and b"Xanthe" in p.read_bytes()]


def test_bots_at_a_party_play_its_heats_and_no_game_of_their_own(tmp_path):
    box = PartyBox(tmp_path / "box", "Ada", "Ben", "--minutes", 4, prelude=hurry(10))
    try:
        box.until(lambda party: party["heats"][0]["state"] == "done")
    finally:
        box.kill()
    assert "Let's play!" in box.log
    assert not [name for name in NICKNAMES.values() if name in box.log]
