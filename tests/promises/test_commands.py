"""Every released command, with its arguments and flags, and the JSON that it prints."""

import json
import subprocess
import sys

import click
import pytest

from tests.promises import shapes
from tests.promises.kit import MATCH, UNFINISHED, catbox, catbox_json, check, console_script

VERDICTS = "false_start|broke_freeze|escaped|captured|stayed|trapped|missed|early_bowl|excused"
INPUTS = "red|yellow|green|blue|purple|white|bowl|start|undo|pick"
HOSTING = "--bots --seed=7 --fast --web --port=0 --listen=127.0.0.1 --config=a.toml --data=games"
# A command's arguments, and then its options. A bar separates choices.
RELEASED = {
    "play": ("", f"--sim --record=a.csv --open {HOSTING}"),
    "cards": ("", f"--players=1|6 --against=forgetful|sound|strong --real {HOSTING}"),
    "score": ("a.csv", "--config=a.toml --json"),
    "init": ("", "--config=a.toml"),
    "setup": ("", "--sensor=reed|light|hall|infrared|switch --sim --config=a.toml"),
    "doctor": ("", "--json --config=a.toml --data=games"),
    "calibrate": ("", "--microphone=default --save --config=a.toml"),
    "mat": ("", "--bowl=16cm --paper=a4|letter|A4 -o=a.pdf --output=a.pdf"),
    "deck": ("", "--paper=a4|letter --backs -o=a.pdf --output=a.pdf"),
    "history": ("", "--limit=5 --before=3 --no-bots --json --data=games"),
    "replay": ("", "--throw=1 --step --speed=0.5 --svg=a.svg --config=a.toml --json --data=games"),
    "records": ("", "--svg=a.svg --json --data=games"),
    "undo": ("", "--game=1 --throw=2 --data=games"),
    "overrule": ("Mum escaped", f"--was={VERDICTS} --game=1 --throw=2 --data=games"),
    "export": ("", "--format=csv|json|trace -o=a.csv --output=a.csv --data=games"),
    "backup": ("a.db", "--data=games"),
    "restore": ("a.db", "--data=games"),
    "forget": ("Mum", "-y --yes --data=games"),
}


def parse(name, *words):
    """Raises if the command line is not understood. Nothing is run."""
    main = console_script()
    parent = click.Context(main, **main.context_settings)
    command = main.get_command(parent, name)
    assert command, f"catbox {name} has gone"
    command.make_context(name, list(words), parent).close()


@pytest.mark.parametrize("name", RELEASED)
def test_a_command_takes_its_arguments_and_each_option(name):
    arguments, options = (part.split() for part in RELEASED[name])
    parse(name, *arguments)
    for option in options:
        flag, _, choices = option.partition("=")
        for choice in choices.split("|"):
            parse(name, *arguments, flag, *choice.split())
    assert catbox(name, "-h") == catbox(name, "--help")


def test_optional_and_repeated_arguments():
    parse("replay", "3")
    parse("export", "3")
    parse("records", "Mum", "Dad")
    parse("setup", *INPUTS.split("|"))
    for verdict in VERDICTS.split("|"):
        parse("overrule", "Mum", verdict)


def test_the_package_runs_as_a_module():
    assert b"catbox" in subprocess.check_output([sys.executable, "-m", "catbox", "--version"])


def test_a_refusal_exits_with_2(tmp_path):
    catbox("score", tmp_path / "missing.csv", status=2)


def test_bots_play_both_games_to_the_end(tmp_path):
    def play(*words):
        options = ["--bots", "--fast", "--seed", "1", "--data", tmp_path]
        subprocess.check_output([sys.executable, "-m", "catbox", *words, *options])

    play("play", "--sim", "--record", tmp_path / "game.csv")
    play("cards", "--against", "forgetful", "--against", "sound")
    cards, kitty = catbox_json("history", "--data", tmp_path)
    check(cards, {"game": "cards", "state": "finished", "bots": True})
    check(kitty, {"game": "kitty", "state": "finished", "bots": True})
    scores = {player["name"]: player["score"] for player in kitty["players"]}
    check(catbox_json("score", tmp_path / "game.csv"), {"scores": scores, "over": True})
    assert catbox_json("history", "--no-bots", "--data", tmp_path) == []


@pytest.mark.parametrize(
    ("words", "begins"),
    [(["mat", "-o"], b"%PDF"), (["deck", "--backs", "-o"], b"%PDF"), (["init", "--config"], b"#")],
)
def test_a_command_writes_its_file(tmp_path, words, begins):
    catbox(*words, file := tmp_path / ("a.toml" if "init" in words else "a.pdf"))
    assert file.read_bytes().startswith(begins)


@pytest.mark.parametrize("command", ["records", "replay"])
def test_a_picture_is_drawn(data, command):
    catbox(command, "--svg", data / "a.svg", "--data", data)
    assert b"<svg" in (data / "a.svg").read_bytes()


def test_the_environment_names_the_data_and_the_settings(data, monkeypatch):
    monkeypatch.setenv("CATBOX_DATA", str(data))
    monkeypatch.setenv("CATBOX_CONFIG", str(data / "a.toml"))
    check(catbox_json("history", "--limit", 2, "--before", 4), [{"number": 3}, {"number": 2}])
    catbox("init")
    assert (data / "a.toml").exists()


def test_the_json_of_replay(data):
    check(catbox_json("replay", UNFINISHED, "--data", data), shapes.SCORE)
    check(catbox_json("replay", "--throw", 2, "--data", data), shapes.THROW | {"number": 2})
    (what_if := data / "a.toml").write_text("game.min_reaction_ms = 250")
    again = catbox_json("replay", MATCH, "--config", what_if, "--data", data)
    check(again, shapes.REJUDGED)
    check(again["settings"], {"game.min_reaction_ms": [100, 250]})
    check(again["differences"][0], {"throw": 1, "player": "Mum", "was": ["escaped"]})


def test_the_json_of_doctor(tmp_path):
    words = [sys.executable, "-m", "catbox", "doctor", "--json", "--data", tmp_path]
    report = json.loads(subprocess.run(words, capture_output=True).stdout)
    check(report, shapes.DOCTOR)
    released = "board kernel settings permissions libraries spi sound sensors displays disk"
    assert {finding["check"] for finding in report["findings"]} >= set(released.split())
