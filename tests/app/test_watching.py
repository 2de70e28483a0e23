"""Events, from the games to other people's programs."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec
import pytest

import catbox
from catbox.core.cues import EVENT_TYPES, Numbered
from catbox.core.inputs import SEATS
from catbox.games.cards.play.commands import Start
from catbox.games.kitty.rules.commands import Drop, Redo, Undo
from catbox.runtime.events import KEPT
from tests.table import Table
from tests.web.fixtures import serve
from tests.web.served import QUICK, eventually

__all__ = ["serve"]

PAGE = (Path(__file__).parents[2] / "docs/events.md").read_text()
# A box that has the event `call` happen whenever its volume is set, that many times.
CALLS_ON_REQUEST = """
from catbox.core.cues import Happened, Volume
from catbox.runtime.loop import Box
plain = Box.cue
def cue(box, given):
    plain(box, given)
    for _ in range(given.percent ** 2 if isinstance(given, Volume) else 0):
        plain(box, Happened("call", "kitty", "g", {"number": given.percent}))
Box.cue = cue
"""


def events_of(table):
    return [json.loads(cue.line) for cue in table.cues(Numbered)]


@pytest.fixture(scope="module")
def played():
    kitty = Table({"game": {"throws_each": 1}}, bots=SEATS[:4], once=True)
    kitty.until(lambda: kitty.view.last)
    for command in (Undo(), Redo(), Drop("green")):
        kitty.obey(command)
        kitty.wait(5000)
    kitty.until_phase("over")
    seats = {"red": {"bot": "sound"}, "blue": {"bot": "forgetful"}, "green": {"bot": "sound"}}
    cards = Table({"cards": {"rounds": 5, "seats": seats}}, game="cards", bots=tuple(seats))
    cards.obey(Start())
    cards.until(lambda: cards.view.phase == "over", seconds=7200)
    cards.wait(5000)
    return events_of(kitty), events_of(cards)


def test_every_field_is_typed_and_in_the_manual(played):
    events = [*played[0], *played[1]]
    assert {event["type"] for event in events} == set(EVENT_TYPES)
    for event in events:
        assert msgspec.convert(event, catbox.Event) == event  # which drops an unknown field
    words = {*EVENT_TYPES, *catbox.Event.__annotations__, *(e.get("what", "type") for e in events)}
    assert [word for word in words if f"`{word}`" not in PAGE] == []


def test_a_game_is_told_in_order_from_its_start_to_its_winner(played):
    for events in played:
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        assert (events[0]["type"], events[-1]["type"]) == ("game_started", "game_over")
        assert {player["id"] for player in events[0]["players"]} == set(events[-1]["scores"])


def test_a_watcher_is_told_what_it_missed(serve):
    box = serve(prelude=CALLS_ON_REQUEST)
    box.post("volume", {"percent": 33})
    with closing(catbox.watch(box.url, from_start=True)) as events:
        missed, *kept = islice(events, KEPT + 1)
        assert (missed["type"], missed["count"], missed["seq"]) == ("missed", 89, 89)
        assert [event["seq"] for event in kept] == list(range(90, 1090))
        box.restart()
        box.post("volume", {"percent": 1})
        restarted, first = islice(events, 2)
    assert (restarted["type"], restarted["count"], first["seq"]) == ("missed", None, 1)
    assert missed["run"] != restarted["run"] == first["run"]


def test_it_works_inside_an_event_loop(serve):
    box = serve(prelude=CALLS_ON_REQUEST)
    box.post("volume", {"percent": 1})

    async def notebook_cell():
        return next(catbox.watch(f"127.0.0.1:{box.port}/tv", from_start=True))

    assert asyncio.run(notebook_cell())["number"] == 1


def test_an_address_with_no_box_is_refused():
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        with pytest.raises(catbox.Refusal, match="No catbox answers"):
            next(catbox.watch(f"127.0.0.1:{nobody.getsockname()[1]}"))
    with pytest.raises(catbox.Refusal, match="not an address"):
        next(catbox.watch("ftp://"))


def test_the_recipes(serve, tmp_path):
    (tmp_path / "flash.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    (tmp_path / "diary.sh").write_text(re.findall(r"```sh\n(.*?)```", PAGE, re.S)[-1])
    words = "play --bots --seed 1 --format classic --player red=Tom --bot red=four --bot blue=four"
    box = serve(QUICK, words.split())
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    with (log := tmp_path / "printed").open("w") as printed:
        recipes = [
            subprocess.Popen(
                [*command, f"127.0.0.1:{box.port}"],
                cwd=tmp_path,
                env=os.environ | {"PATH": path, "GPIOZERO_PIN_FACTORY": "mock"},
                stdout=printed,
                stderr=printed,
                start_new_session=True,
            )
            for command in ([sys.executable, "flash.py"], ["sh", "diary.sh"])
        ]

    def diary():
        return "".join(file.read_text() for file in sorted(tmp_path.glob("catbox-*.jsonl")))

    try:
        eventually(lambda: log.read_text().endswith("\n"), "a capture")
        box.command("end")
        eventually(lambda: diary().count("\n") >= 2, "the result")
    finally:
        for recipe in recipes:
            os.killpg(recipe.pid, signal.SIGKILL)
            recipe.wait()
    assert set(log.read_text().splitlines()) <= {"Tom was caught!", "blue was caught!"}
    started, over = map(json.loads, diary().splitlines()[:2])
    assert (started["players"][1]["name"], over["type"]) == ("Tom", "game_over")
