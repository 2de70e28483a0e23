"""A whole box on the virtual clock, for a party. Bots play the children's parts."""

import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import json

from catbox.app import assembly
from catbox.core.cues import Notice, Numbered, SavePage, Say, Scene
from catbox.core.inputs import SEATS
from catbox.core.interfaces import Output
from catbox.core.time import SECOND
from catbox.games.kitty.party import commands, tables
from catbox.games.kitty.party.output import party_of
from catbox.games.kitty.party.view import PartyView
from catbox.journal.history import history
from catbox.runtime.clock import VirtualClock
from catbox.settings.reading import settings_from

# A data folder that release 2 wrote in mid-heat, and the results that it gave at the time.
RELEASED = SimpleNamespace(data=Path(__file__).with_name("released"))
EIGHT = "Ada, Ben, Cy, Di, Eli, Flo, Blue, Cat"
SETTINGS = {
    "sound": {"enabled": False},
    "players": {"cat": "Mum", "red": "Tom"},
    "mqtt": {"party": True},  # with no broker, this gives a party and spares the web server
}


class Room(Output):
    """A box, and all that it cues."""

    hears = (Scene, Say, Notice, SavePage, Numbered)

    def __init__(self, data, held, settings, bots):
        self.data, self.cues = data, []
        plan = assembly.Plan(
            pins="simulated", bots=bots, heats_only=True, data=data, filed=settings
        )
        self.rig = held.enter_context(assembly.assemble(settings_from(settings), plan))
        self.box, self.output = self.rig.box, party_of(self.rig)
        self.box.add_output(self)
        self.rig.open_first_game()
        self.box.step()

    def show(self, cue, now):
        self.cues.append(cue)

    def heard(self, kind):
        return [cue for cue in self.cues if isinstance(cue, kind)]

    @property
    def view(self):
        return next(cue for cue in reversed(self.cues) if isinstance(cue, Scene)).public

    @property
    def party(self):
        return json.decode(self.output.shown.view, type=PartyView | None)

    @property
    def done(self):
        return [heat for heat in self.party.heats if heat.state == "done"]

    @property
    def games(self):
        return [game for game in history(self.data, limit=None)[::-1] if game.guests]

    def until(self, holds, seconds=1800):
        self.box.run(holds, self.box.now + seconds * SECOND)
        assert holds(), (self.view.prompt, self.heard(Notice))

    def wait(self, seconds):
        self.box.run(deadline=self.box.now + seconds * SECOND)

    def put(self, *sensors, on=True):
        for sensor in sensors:
            self.rig.pins.drive(sensor, on, self.box.now)
            self.wait(1)

    def answer(self, reply):
        self.until(reply.done)
        return reply.result()

    def obey(self, command):
        return self.answer(self.output.obey(command))

    def begin(self, names=EIGHT, minutes=8):
        self.answer(self.output.add(tables.from_text(names)))
        self.obey(commands.Plan(minutes))
        self.obey(commands.Start())
        return self

    def finish(self):
        self.until(lambda: self.party.phase == "over")
        assert [{p.name: p.score for p in game.players} for game in self.games] == [
            scores(heat) for heat in self.party.heats
        ]


def holding(data, *names):
    """The files under a data folder that have any of these names in their bytes."""
    found = []
    for path in data.rglob("*"):
        with suppress(OSError):  # a folder, a socket, or a draft that has just been renamed
            held = path.read_bytes()
            found += [path.name for name in names if name.encode() in held]
    return found


def scores(heat):
    return {seat.name: seat.score for seat in heat.seats}


@pytest.fixture
def switch_on(tmp_path_factory, monkeypatch):
    """switch_on(room) is that box after a power cut: a new one, on its disk as it now is."""
    monkeypatch.setattr(assembly, "RealClock", VirtualClock)
    monkeypatch.setattr(os, "urandom", Random(1).randbytes)  # a --seed would carry on no game
    with ExitStack() as held:

        def start(before=None, bots=SEATS, **settings):
            data = tmp_path_factory.mktemp("box") / "data"
            if before:
                shutil.copytree(before.data, data, ignore=shutil.ignore_patterns("*.sock", "*-shm"))
            return Room(data, held, SETTINGS | settings, bots)

        yield start
