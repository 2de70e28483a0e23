"""catbox's side of each measure, run as a process of its own."""

import mmap
import select
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.peers import lines, work
from catbox.app.assembly import Plan, assemble
from catbox.core import script
from catbox.core.cues import Called, Cue, Die, Scene
from catbox.core.inputs import Drained, Edge
from catbox.core.interfaces import Output, Source
from catbox.devices.pins.by_gpiod import IN_FLIGHT
from catbox.games.kitty.bots import Bots
from catbox.games.kitty.play.view import View
from catbox.games.kitty.rules.commands import Start
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.settings.reading import settings_from
from tests.devices.pins.mock_pins import MockPins

ENDLESS = {"format": "classic", "start_points": 10**8}
NO_SUSPENSE = {"chance_of_one": 1, "chant": False, "tumble_ms": 0, "pause_ms": 0, "gap_ms": 0}


def latency(scratch: Path) -> None:
    """The first handler is the game's own, on the judging thread of a whole box."""
    with assemble(settings := settings_from({}), Plan(pins="none", data=scratch)) as rig:
        rig.box.add_source(pins := MockPins(settings.wires(), rig.box.clock.now))
        rig.box.add_output(Bots(pins, rig.seed()), inline=True)
        rig.box.host("kitty")
        game, seen = rig.box.game, []
        sense = game.sense

        def first_handler(events: list[Edge], upto: int) -> None:
            if events:
                seen.append(time.monotonic_ns())
            sense(events, upto)

        game.sense = first_handler
        flips = threading.Thread(target=lambda: work.answer(work.latencies(pins.drive, seen)))
        flips.start()
        rig.box.run()


def rate(scratch: Path) -> None:
    """From raw edges to verdicts and scores, handed over a throw at a time, as MPF's are."""
    throws, timeline = work.throws(10_000), Timeline(Setup(Rules(**ENDLESS)), work.MICE)
    timeline.add(Edge(0, mouse, True) for mouse in work.MICE)
    began = time.perf_counter()
    for number, (zero, edges) in enumerate(throws):
        timeline.add([Roll(zero - 1000 * work.MS, work.MICE[number % 6]), Call(zero, 1)])
        timeline.add([Edge(*edge) for edge in edges])
        timeline.advance(zero + 5000 * work.MS)
    spent = time.perf_counter() - began
    assert len(timeline.card.throws) == len(throws)
    work.answer(sum(len(edges) for _, edges in throws) / spent)


class Lines(Source):
    """Drains the stamped pipes as the gpiod back end drains the kernel, on to the mock pins."""

    def __init__(self, pins: MockPins, stamping: mmap.mmap) -> None:
        self._pins, self._stamping, self._upto = pins, stamping, 0
        self._names = {file: name for name, file in lines.inherited().items()}

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        return list(self._names)

    def drain(self, now: int) -> Drained:
        # An interrupt handler cannot lose the processor between stamp and queue. A process can.
        if not self._stamping[0]:
            self._upto = now - IN_FLIGHT
        for file in select.select(list(self._names), [], [], 0)[0]:
            for at, on in lines.read(file):
                self._pins.drive(self._names[file], on, at)
        return Drained(self._pins.drain(now).events, self._upto)

    def ready_at(self, upto: int) -> int:
        return upto + IN_FLIGHT


class Teller(Output):
    """Tells the benchmark of each "One" and each verdict."""

    hears = (Scene, Die, Called)

    def __init__(self, start: Callable[[], object]) -> None:
        self._start, self._die, self._told = start, None, 0

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Die):
            self._die = cue.colour
        elif isinstance(cue, Called):
            work.answer({"zero": cue.at, "die": self._die})
        else:
            self._see(cue.public)

    def _see(self, view: View) -> None:
        if view.phase == "lobby" and len(view.players) == 7:
            self._start()
        if view.last and view.last.number > self._told:
            self._told = view.last.number
            work.answer({v.player: (v.verdict, v.margin_ms) for v in view.last.verdicts})


def finishes(scratch: Path) -> None:
    script.READING_TIME = 0
    game = ENDLESS | {"arm_ms": 5, "min_reaction_ms": 30, "window_ms": 60_000, "look_ms": 0}
    inputs = {name: {"settle_ms": 21 if name == "bowl" else 3} for name in work.SENSORS}
    pace = NO_SUSPENSE | {"tumble_ms": 2}
    table = {"game": game, "pace": pace, "inputs": inputs, "sound": {"enabled": False}}
    with (
        assemble(settings := settings_from(table), Plan(pins="none", data=scratch)) as rig,
        (scratch / "stamping").open("r+b") as flag,
    ):
        box = rig.box
        box.add_source(
            Lines(MockPins(settings.wires(), box.clock.now), mmap.mmap(flag.fileno(), 1))
        )
        box.add_output(Teller(lambda: box.obey(Start())), inline=True)
        box.host("kitty")
        box.call(lambda: print("READY", flush=True))
        box.run()


if __name__ == "__main__":
    {"latency": latency, "rate": rate, "finishes": finishes}[sys.argv[1]](Path(sys.argv[2]))
