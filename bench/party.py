"""200 children on 20 mats: how soon a heat's end is on the TV.

Each mat is a `catbox party --bots` process on a fast clock, and tells when its game cued
`game_over`. The host is another, on the real clock, with a real Mosquitto between them. The TV is
Chromium, which tells when it drew the first frame that counted each heat.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.figures import Figure, percentile
from catbox.games.kitty.party.storage import Store
from catbox.journal.items import JournalItems
from tests.devices.mqtt.broker import Broker
from tests.games.kitty.party.boxes import PartyBox, hurry

CHILDREN, MATS, MINUTES, SPEED = 200, 20, 16, 4
STOPWATCH = """
from catbox.runtime.events import EventLog
import json, os
def add(log, happened, add=EventLog.add):
    if happened.type == "game_over":
        os.write(1, f"\\nOVER {happened.game_id} {time.time() * 1000}\\n".encode())
    return add(log, happened)
EventLog.add = add
"""
# The page draws in the same task that gives it the answer, so the next frame has the result.
FIRST_DRAWN = """
window.drawn = {};
const parse = Response.prototype.json;
Response.prototype.json = async function () {
  const answer = await parse.call(this);
  const done = answer.party?.heats.filter((heat) => heat.state === "done") ?? [];
  requestAnimationFrame(() => setTimeout(() => done.forEach((h) => (drawn[h.id] ??= Date.now()))));
  return answer;
};
"""


def _ended(mat: PartyBox) -> dict[str, float]:
    """By heat."""
    games = {game: float(at) for game, at in re.findall(r"^OVER (\w+) ([\d.]+)$", mat.log, re.M)}
    heats = Store(JournalItems(mat.data)).state.mat.heats
    return {heat: games[played.game_id] for heat, played in heats.items()}


def measure(scratch: Path) -> Iterator[Figure]:
    with ExitStack() as held:
        broker = Broker()
        held.callback(broker.kill)

        def box(name: str, *arguments: object, prelude: str = "") -> PartyBox:
            started = PartyBox(scratch / name, *arguments, prelude=prelude, settings="")
            held.callback(started.kill)
            return started

        names = [f"Child{number}" for number in range(CHILDREN)]
        meet = f"127.0.0.1:{broker.port}"
        host = box("host", *names, "--no-mat", "--minutes", MINUTES, "--broker", meet)
        prelude = hurry(SPEED) + STOPWATCH
        mats = [box(f"mat{n}", *host.joining, prelude=prelude) for n in range(MATS)]
        host.until(lambda party: len(party["mats"]) == MATS, seconds=300)
        chromium = held.enter_context(sync_playwright()).chromium.launch(
            executable_path=os.environ.get("CATBOX_CHROMIUM") or shutil.which("chromium"),
            args=["--no-proxy-server"],
        )
        tv = chromium.new_page(viewport={"width": 1920, "height": 1080})
        tv.add_init_script(FIRST_DRAWN)
        tv.goto(f"{host.url}/party/tv")
        host.ask("party", {"do": "start"})
        party = host.until(lambda party: party["phase"] == "over", seconds=900)
        tv.wait_for_function(f"() => Object.keys(drawn).length === {len(party['heats'])}")
        drawn = tv.evaluate("drawn")
        ended = [each for mat in mats for each in _ended(mat).items()]

    delays = [drawn[heat] - at for heat, at in ended]
    yield Figure(
        f"{CHILDREN} children on {MATS} mats",
        f"{len(ended)} heats played and {len(drawn)} counted, in {party['rounds']} rounds",
        "each counted once",
        sorted(heat for heat, _ in ended) == sorted(drawn)
        and {row["heats"] for row in party["standings"]} == {party["rounds"]},
    )
    yield Figure(
        "from a heat's end to the TV",
        f"median {percentile(delays, 0.5):.0f} ms, worst {max(delays):.0f} ms",
        "at most 1000 ms",
        max(delays) <= 1000,
    )
