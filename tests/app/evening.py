"""A whole box with its journal, on the virtual clock, that can be stopped and started again."""

import tomllib
from contextlib import contextmanager
from functools import partial

import pytest
from click.testing import CliRunner

from catbox.app import assembly
from catbox.app.assembly import Plan, Rig, assemble
from catbox.app.cli.main import main
from catbox.core.family import FamilyChange
from catbox.core.game import Opening
from catbox.devices.pins.simulated import Hands
from catbox.games.kitty.cli.table import TableOptions
from catbox.settings.reading import settings_from
from tests.table import Onlooker, Table


class Evening(Table):
    def __init__(self, rig):
        self.rig, self.box, self.pins, self.home = rig, rig.box, rig.pins, rig.box.home
        self.hands = Hands(rig.pins)
        self.onlooker = Onlooker(self.hands)
        self.box.add_output(self.onlooker, inline=True)
        rig.open_first_game()
        self.wait(1000)

    def do(self, *commands):
        for command in commands:
            asks = self.box.change_family if isinstance(command, FamilyChange) else self.box.obey
            reply = asks(command)
            self.until(reply.done)
            assert reply.result(0)
            self.wait(1)

    def host(self, *games):
        for game in games:
            self.box.host(game)
            self.wait(1000)

    @property
    def members(self):
        return [each.name for each in self.home.family.people]


@pytest.fixture
def evening(tmp_path, monkeypatch):
    """Starts a box, always in the same data folder. `text` is its settings file, if it has one."""
    monkeypatch.setattr(Rig, "seed", lambda rig: 1)  # with a plan's own, it would not remember
    monkeypatch.setattr(assembly, "Opening", lambda **given: Opening(**given | {"once": False}))

    @contextmanager
    def start(text=None, options=None, data=tmp_path, **more):
        table = None if text is None else tomllib.loads(text)
        give = partial((options or TableOptions()).give, bots=False)
        plan = Plan(pins="simulated", fast=True, data=data, filed=table, give=give, **more)
        with assemble(settings_from(table or {}), plan) as rig:
            yield Evening(rig)

    return start


@pytest.fixture
def catbox(tmp_path):
    def run(*words, data=tmp_path, status=0):
        result = CliRunner().invoke(main, [*map(str, words), "--data", str(data)])
        assert result.exit_code == status, result.output
        return result.output

    return run
