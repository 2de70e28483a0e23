"""The commands, run as a person runs them."""

import json
import os
import pty
import re
import select
import subprocess
import sys
import termios
import time

import pytest

CATBOX = [sys.executable, "-m", "catbox"]


@pytest.fixture
def catbox(tmp_path):
    def run(*arguments, status=0):
        done = subprocess.run([*CATBOX, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        if status:
            assert len(done.stderr.splitlines()) == 1
        return done.stderr if status else done.stdout

    return run


def test_help_lists_every_command(catbox):
    assert {"play", "cards", "score", "doctor", "forget"} <= set(catbox("--help").split())


def test_a_seed_repeats_a_game_and_its_recording_scores_the_same(catbox):
    played = catbox("play", "--sim", "--bots", "--fast", "--seed", "7", "--record", "game.csv")
    assert played == catbox("play", "--sim", "--bots", "--fast", "--seed", "7")
    assert played != catbox("play", "--sim", "--bots", "--fast", "--seed", "8")
    assert "\x1b" not in played
    score = json.loads(catbox("score", "game.csv", "--json"))
    announced = re.findall(r"\d+", re.findall(r"Scores: .*", played)[-1])
    assert sorted(score["scores"].values()) == sorted(map(int, announced))
    assert score["over"]
    assert all(v["sentence"] in played for t in score["throws"] for v in t["verdicts"])


def test_init_writes_settings_that_play_picks_up_and_never_overwrites(catbox, tmp_path):
    catbox("init")
    path = tmp_path / "catbox.toml"
    path.write_text(path.read_text().replace('#cat = "Mum"', 'cat = "Mum"'))
    assert "is there already" in catbox("init", status=2)
    assert "Mum" in catbox("play", "--fast", "--seed", "1")


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("score nowhere.csv", "Check the name"),
        ("score .", "cannot be read"),
        ("play --config nowhere.toml", "Check the name"),
        ("play --fast --record no/such/folder.csv", "Choose another"),
        ("play --fast --web", "Leave out"),
        ("play --sim --listen everywhere", "0.0.0.0"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(catbox, arguments, cure):
    assert cure in catbox(*arguments.split(), status=2)


def test_with_no_such_pins_it_says_what_to_use(catbox, tmp_path):
    (tmp_path / "catbox.toml").write_text('[pins]\nchip = "no-such-chip"')
    assert "catbox play --sim" in catbox("play", status=2)


def test_a_person_plays_by_keyboard(tmp_path):
    (tmp_path / "catbox.toml").write_text(
        "[pace]\nchance_of_one = 1\nchant = false\ntumble_ms = 0\n"
        "[game]\nwindow_ms = 60000\nmin_reaction_ms = 0\n[sound]\nenabled = false\n"
    )
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (30, 100))
    cooked = termios.tcgetattr(theirs)
    game = subprocess.Popen(
        [*CATBOX, "play", "--sim", "--seed", "1"],
        cwd=tmp_path,
        stdin=theirs,
        stdout=theirs,
        env=os.environ | {"TERM": "xterm"},
    )

    def see(words, then=""):
        screen, deadline = b"", time.monotonic() + 60
        while words.encode() not in screen:
            assert select.select([ours], [], [], max(0, deadline - time.monotonic()))[0], screen
            screen += os.read(ours, 65536)
        os.write(ours, then.encode())

    try:
        see("Put your mice on the mat", then="r")
        see("Red, you are", then="\n")
        see("ONE!", then="r")
        see("away", then=" ")
        see("got away", then="q")
        while game.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                os.read(ours, 65536)
        assert (game.returncode, termios.tcgetattr(theirs)) == (0, cooked)
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
