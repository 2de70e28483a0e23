"""The one place where a box is wired together from its settings, and run as a process."""

import gc
import os
import signal
import sqlite3
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from catbox.app.catalogue import kind_of
from catbox.core.game import Context, Game, Opening
from catbox.core.saved import Saved
from catbox.journal.folder import Folder
from catbox.journal.writer import Writer
from catbox.runtime import systemd
from catbox.runtime.clock import RealClock, VirtualClock
from catbox.runtime.loop import Box
from catbox.settings.model import Settings

if TYPE_CHECKING:
    from catbox.devices.pins.simulated import SimPins
    from catbox.games.kitty.history.trace.recorder import Recorder
    from catbox.web.bridge import WebOutput


@dataclass(frozen=True)
class Plan:
    """What the command line adds to the settings."""

    game: str = "kitty"
    pins: Literal["real", "simulated", "none"] = "real"
    bots: tuple[str, ...] = ()  # given for a game that no person plays
    seed: int | None = None
    fast: bool = False
    data: Path | None = None
    record: Path | None = None
    web: bool = False
    port: int | None = None


class Rig:
    """A box with its pins, its journal and its outputs. Only what is used is imported."""

    def __init__(self, settings: Settings, plan: Plan, held: ExitStack) -> None:
        self.settings, self.plan = settings, plan
        self.pins: SimPins | None = None
        self.web: WebOutput | None = None
        self._recorder: Recorder | None = None
        self.folder = held.enter_context(Folder(plan.data))
        if plan.pins == "real":
            from catbox.runtime.locks import lock_pins

            held.enter_context(lock_pins())
        self.box = Box(VirtualClock() if plan.fast else RealClock(), self._open_game)
        held.callback(self.box.close)
        self.box.timings = {name: given.timing(name) for name, given in settings.inputs.items()}
        self._add_pins()
        self.box.add_output(Writer(self.folder, after_game=_count))
        if plan.record:
            from catbox.games.kitty.history.trace import recorder

            self._recorder = recorder.Recorder(plan.record)
            self.box.add_output(self._recorder)
        if not plan.fast:
            self._add_web()  # before the speaker, so that a browser that is the mat is the voice
            self._add_devices()

    def _add_pins(self) -> None:
        if self.plan.pins == "real":
            from catbox.devices.pins.backends import open_pins

            self.box.add_source(open_pins(self.settings.pins, self.settings.wires()))
        elif self.plan.pins == "simulated":
            from catbox.devices.pins import simulated
            from catbox.games.kitty import bots

            self.pins = simulated.SimPins(self.settings.wires(), self.box.clock.now)
            self.box.add_source(self.pins)
            self.box.add_output(bots.Bots(self.pins, self._seed()), inline=True)

    def _add_web(self) -> None:
        if self.plan.web or self.settings.web.enabled:
            from catbox.app.site import site
            from catbox.web import bridge

            self.web = bridge.WebOutput(
                self.box, site(self.settings), self.folder.path, self.pins, self.plan.port
            )
            if self.web.mat:
                self.box.add_source(self.web.mat)
            self.box.add_output(self.web)

    def _add_devices(self) -> None:
        from catbox.app.control_socket import ControlSocket
        from catbox.devices.audio.best_speaker import voice_output
        from catbox.devices.die.led_die import die_output
        from catbox.devices.displays.hub import displays_output

        settings = self.settings
        for output in (
            die_output(settings.die),
            voice_output(settings.sound),
            displays_output(settings.displays),
            ControlSocket(self.folder.path, self._obey_kitty),
        ):
            if output:
                self.box.add_output(output)

    def _obey_kitty(self, command: object) -> Future[bool]:
        return self.box.obey(command, kind=kind_of("kitty"))

    def _open_game(self, context: Context, key: str) -> Game:
        plan, kind = self.plan, kind_of(key)
        opening = Opening(
            seed=self._seed(),
            names=self.settings.players,
            bots=plan.bots if key == plan.game else (),
            simulated=plan.pins == "simulated",
            once=plan.fast,
            unfinished=self._unfinished(key),
        )
        return kind.host(context, getattr(self.settings, key), opening)

    def _unfinished(self, key: str) -> Saved | None:
        if self.plan.seed is not None and self.plan.bots:  # the seed is to repeat a whole game
            return None
        saved = self.folder.unfinished(key, bool(self.plan.bots))
        if self._recorder and saved:
            self._recorder.resumable = saved
        return saved

    def _seed(self) -> int:
        """Fresh each time it is asked for, since a seed gives away a deal of cards."""
        return int.from_bytes(os.urandom(16)) if self.plan.seed is None else self.plan.seed


def _count(db: sqlite3.Connection) -> None:
    from catbox.games.kitty.history.statistics import catch_up

    catch_up(db)


@contextmanager
def assemble(settings: Settings, plan: Plan) -> Iterator[Rig]:
    """Add any further outputs to `rig.box`, then pass the rig to `run`."""
    with ExitStack() as held:
        yield Rig(settings, plan, held)


def run(rig: Rig) -> None:
    box = rig.box
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: box.stop())
    box.on_shut_down = systemd.power_off
    box.host(rig.plan.game)
    if not rig.plan.fast:
        watchdog = systemd.Watchdog()
        box.add_output(watchdog, inline=True)  # so that a hung referee stops the pings
        box.call(watchdog.ready)
    gc.freeze()  # what has been built so far is here to stay, so no verdict waits on a search of it
    box.run()


def addresses(rig: Rig) -> list[str]:
    """For the terminal alone: a cue would carry the control code to everyone who is watching."""
    web = rig.web
    lines = [f"Play or watch at {web.url}"] if web else []
    if web and web.public_url:
        lines.append(f"Phones join at {web.public_url} and the code for control is {web.code}")
    return lines
