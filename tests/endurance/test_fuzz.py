"""Every parser of ours gives a result or one clear line: never a traceback, never a hang."""

import re
from collections import Counter
from contextlib import contextmanager
from random import Random

import msgspec
import pytest

import catbox
from catbox.core.cues import SavePage
from catbox.core.inputs import INPUTS, SEATS
from catbox.core.saved import Saved
from catbox.core.time import MS
from catbox.games.kitty.history.announced import shown_setup
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.record import as_announced, judge_again
from catbox.games.kitty.rules.settings import Rules
from catbox.games.kitty.rules.verdicts import CAT_RULINGS, MOUSE_RULINGS
from catbox.settings.reading import load_settings
from catbox.settings.template import template
from tests.endurance.mangling import ROUNDS, mangled
from tests.table import Table

TRACE = b"""time_ms,event,value
0,set,game.format=match
0,set,game.throws_each=1
0,set,inputs.red.lag_ms=5
0,set,players.red=Gran
0,set,head_starts.red=50
0,set,handicaps.blue.lag_ms=200
0,red,1
0,blue,1
1000,die,blue
2000,call,7
2100,bell,100
2500,heard,7 0.9
3000,call,1
3240.5,red,0
3350,bowl,1
4000,overrule,1 red captured escaped
4100,lost,blue
4200,blue,1
4300,stuck,red
5000,bowl,0
5100,pause,
5200,resume,
6000,die,red
6500,void,unheard
7000,undo,1
7100,redo,1
7200,drop,blue
7300,crown,
9000,end,
"""


@contextmanager
def tallied(outcomes, data):
    try:
        yield
    except catbox.Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1, (data, refusal)
        assert len(str(refusal)) < 700, (data, refusal)
        outcomes["refused"] += 1
    except Exception as error:
        raise AssertionError(data) from error
    else:
        outcomes["read"] += 1


@pytest.mark.parametrize(
    ("good", "read"),
    [
        (TRACE, catbox.score_file),
        (
            TRACE.replace(b",", b";").replace(b"0.5", b"0,5").replace(b"_ms;", b" [ms];"),
            catbox.score_file,
        ),
        (re.sub(r"(?m)^# .*\n|^#", "", template()).encode(), load_settings),
    ],
    ids=["trace", "spreadsheet", "settings"],
)
def test_files(good, read, tmp_path):
    outcomes, path = Counter(), tmp_path / "file"
    for data in mangled(good):
        path.write_bytes(data)
        with tallied(outcomes, data):
            read(path)
    assert min(outcomes["read"], outcomes["refused"]) > ROUNDS / 50


def mash(table, dice):
    """What a toddler with the mat, the buttons and a phone might do next."""
    match dice.randrange(12):
        case 0:
            table.move(dice.choice(INPUTS), dice.random() < 0.6)
        case 1:
            table.move(dice.choice(INPUTS), False, bounce=range(MS, 1200 * MS, 20 * MS))
        case 2:
            table.obey(dice.choice((commands.Undo, commands.Redo))(dice.choice((None, 1, 2))))
        case 3:
            ruling = dice.choice(MOUSE_RULINGS + CAT_RULINGS)
            table.obey(commands.Overrule(dice.choice(SEATS), ruling, dice.choice((None, 1))))
        case 4:
            table.obey(dice.choice((commands.Pause(), commands.Pick(1), commands.Pick(5))))
        case 5 | 6:
            table.obey(commands.Start())
        case 7 if dice.random() < 0.1:
            table.obey(commands.Leave())
        case 8:
            kind = dice.choice(("classic", "timed", "match"))
            rules = Rules(
                format=kind, minutes=0.5, throws_each=1, start_points=dice.choice((10, 30))
            )
            table.obey(commands.SetUp(rules, bots=tuple(dice.sample(SEATS, dice.randint(3, 7)))))
        case 9 if dice.random() < 0.2:
            table.box.game.interrupt()
    table.wait(dice.choice((0, 1, 30, 300, 3000, 9000)))


@pytest.mark.parametrize("seed", range(ROUNDS // 150))
def test_whatever_people_do_the_record_agrees_with_itself(seed, tmp_path):
    dice, outcomes = Random(seed), Counter()
    settings = {"pace": {"chance_of_one": 0.7}, "inputs": {"red": {"lag_ms": dice.choice((0, 40))}}}
    table = Table(settings | {"game": {"start_points": 30}}, bots=SEATS, seed=seed)
    table.until_phase("verdict")
    for _ in range(300):
        with tallied(outcomes, seed):
            mash(table, dice)
    table.box.close()
    games = {}
    for keep in table.cues(SavePage):
        games.setdefault(keep.heading.id, []).append(keep)
    assert games
    for keeps in games.values():
        assert [keep.number for keep in keeps] == list(range(len(keeps)))
        saved = Saved(keeps[0].heading, [msgspec.json.encode(keep.page) for keep in keeps])
        outcome = keeps[-1].outcome
        for card in (as_announced(saved), judge_again(saved).card):
            assert (card.standing.scores, card.winners) == (outcome.scores, outcome.winners)
        (tmp_path / "game.csv").write_text(trace_text(saved))
        score = catbox.score_file(tmp_path / "game.csv")
        name = shown_setup(saved.heading).name
        assert score.scores == {name(player): points for player, points in outcome.scores.items()}
        assert score.winners == tuple(map(name, outcome.winners))
