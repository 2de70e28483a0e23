"""Kitty Cat in a made-up language: no English for players, and nothing but English for programs."""

import json
import subprocess
import sys

import msgspec
import pytest

from catbox import locales
from catbox.core.cues import Board, Numbered, SavePage, Say, Scene
from catbox.core.inputs import SEATS
from catbox.core.language import current
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from catbox.games.kitty.live_screen import LiveScreen
from catbox.games.kitty.rules import commands
from tests.games.kitty.test_first_evening import Room
from tests.locales.made_up import CODE, english_in, made_up, prelude
from tests.table import Table

CHILDREN = {"red": "four", "yellow": "four", "green": "seven"}


def played(settings, **opening):
    speaker = VirtualSpeaker(SoundSettings(names=False))
    table = Table(settings, outputs=[speaker], bots=SEATS[:4], speeds=CHILDREN, **opening)
    table.until(lambda: table.view.throw == 3)
    table.obey(commands.Undo())
    table.obey(commands.Redo())
    table.until(lambda: table.view.phase == "over", seconds=6000)
    return table


def told(table):
    """Every word that reached a player."""
    views = [scene.public for scene in table.cues(Scene)]
    verdicts = [
        v for view in views for v in (*view.faults, *(view.last.verdicts if view.last else ()))
    ]
    return " ".join(
        {
            *(cue.text for cue in table.cues(Say)),
            *table.notices,
            *(view.prompt for view in views),
            *(player.name for view in views for player in view.players),
            *(verdict.sentence for verdict in verdicts),
            *(board.headline for board in table.cues(Board)),
            *(row.name for board in table.cues(Board) for row in board.rows),
        }
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"handicaps": {"red": {"lag_ms": 300, "bonus": 5}}},
        {"game": {"format": "classic", "start_points": 40}, "pace": {"style": "gentle"}},
        {"game": {"format": "timed", "minutes": 2}},
        {"game": {"format": "solo"}, "pace": {"style": "gentle"}},
    ],
)
def test_no_english_is_left_in_a_game(made_up_language, settings):
    assert not english_in(told(played(settings)))


def test_nor_in_the_lesson_the_menu_or_a_refusal(made_up_language):
    room = Room("red", "blue", newcomer=True, languages=("en", CODE))
    table = room.table
    table.tap("undo")
    for steps in range(3, 9):  # each choice past the language, and two of its answers
        for button in (*["pick"] * steps, "start", "pick", "undo", "undo"):
            table.tap(button)
    table.obey(commands.Lesson())
    table.until(lambda: made_up("you are frozen") in table.said)
    assert made_up("Fast and furious.") in table.said
    assert not english_in(told(table))


def test_nor_in_the_terminal(made_up_language, capsys):
    screen = LiveScreen(list)
    screen.open(print)
    cues = played({"game": {"throws_each": 1}}).onlooker.cues
    for cue in [cue for cue in cues if isinstance(cue, screen.hears)][::7]:
        screen.show(cue, 0)
        screen.tick(0)
        screen.close()
        screen.open(print)
    screen.close()
    shown = capsys.readouterr().out
    assert made_up("bowl up") in shown
    # The display in it is drawn as a real one would be, which has only Latin letters.
    assert not english_in("\n".join(row[:55] for row in shown.splitlines()))


def test_what_is_stored_and_reported_is_the_same_in_any_language(made_up_language):
    def kept(table):
        pages = [
            (k.heading.players, k.heading.nicknames, k.page, k.outcome)
            for k in table.cues(SavePage)
        ]
        return msgspec.json.encode([pages, [n.happened.fields for n in table.cues(Numbered)]])

    abroad = kept(played({}))
    locales.speak("en")
    assert abroad == kept(played({}))


def test_a_trace_and_its_score_are_too(tmp_path, made_up_folder):
    def catbox(*words):
        script = f"{prelude(made_up_folder)}\nfrom catbox.app.cli.main import main; main()"
        command = [sys.executable, "-c", script, *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    play = ("play", "--fast", "--seed", 3, "--throws", 1, "--data", tmp_path)
    log = catbox(*play, "--language", CODE, "--record", tmp_path / "abroad.csv")
    catbox(*play, "--record", tmp_path / "home.csv")
    assert made_up("The winner") in log
    assert not english_in(log)
    assert (tmp_path / "abroad.csv").read_text() == (tmp_path / "home.csv").read_text()
    first, second = (json.loads(catbox("replay", n, "--json", "--data", tmp_path)) for n in (1, 2))
    assert first == second


def test_each_language_offers_itself_in_the_menu(made_up_language):
    locales.speak("en")
    room = Room("red", languages=("en", CODE))
    table = room.table
    room.choose("Choose the language?")
    table.tap("pick")
    assert table.view.prompt == made_up("Shall I speak English?")
    table.tap("undo")
    assert (current(), table.view.prompt) == ("en", "Start the game?")

    room.choose("Choose the language?")
    table.tap("pick")
    table.tap("start")
    assert table.view.prompt == made_up("All right. Start the game?")
    assert table.box.home.memory.choices == {"language": CODE}


@pytest.mark.parametrize("phase", ["lobby", "paused", "over"])
def test_a_change_leaves_nothing_of_the_old_language_on_a_screen(made_up_language, phase):
    locales.speak("en")
    table = Table() if phase == "lobby" else Table({"game": {"throws_each": 1}}, bots=SEATS[:3])
    if phase == "paused":
        table.until(lambda: table.view.throw == 2)
        table.obey(commands.Pause())
    table.until_phase(phase)
    table.wait(1000)
    table.onlooker.cues.clear()
    table.box.home.set_language(CODE)
    table.wait(10)
    assert table.view.prompt
    assert not english_in(told(table))
