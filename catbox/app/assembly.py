"""The one place where a box is wired together from its settings, and run as a process."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from catbox import locales
from catbox.app.journalling import writer_for
from catbox.core.catalogue import kind_of, kinds
from catbox.core.cues import EVENT_TYPES
from catbox.core.family import FamilyChange
from catbox.core.game import Context, Game, Opening
from catbox.core.language import _
from catbox.core.lines import spoken
from catbox.core.memory import Memory, by_key
from catbox.core.saved import Saved
from catbox.core.script import remark
from catbox.journal.folder import Folder
from catbox.runtime import systemd
from catbox.runtime.clock import RealClock, VirtualClock
from catbox.runtime.loop import Box
from catbox.settings.model import Settings
from catbox.settings.remembered import after_edits, with_choices, without_people

if TYPE_CHECKING:
    from catbox.devices.pins.simulated import SimPins
    from catbox.games.kitty.history.trace.recorder import Recorder
    from catbox.web.bridge import WebOutput

MAT_GAME = "kitty"  # the one that needs no screen


class Plan(Struct, frozen=True):
    """What the command line adds to the settings."""

    game: str = MAT_GAME
    resumes: bool = False  # open the game that was open last instead, if there are pages for it
    pins: Literal["real", "simulated", "none"] = "real"
    bots: tuple[str, ...] = ()  # given for a game that no person plays
    heats_only: bool = False  # those bots are at a party, and start no game of their own
    speeds: dict[str, str] = {}  # of bots, by seat; people may play beside them
    lesson: bool = False
    language: str | None = None
    seed: int | None = None
    fast: bool = False
    data: Path | None = None
    record: Path | None = None
    web: bool = False
    port: int | None = None
    filed: Mapping[str, Any] = {}  # just what the settings file sets, by which an edit is noticed
    # Given the settings in force, this run's own choices, in the shape of the file. May refuse.
    choices: Callable[[Settings], Mapping[str, Any]] = lambda _: {}

    @property
    def remembers(self) -> bool:
        """A seed is to give the same game each time, and bots are no part of the family."""
        return self.seed is None and not self.bots


class Rig:
    """A box with its pins, its journal and its outputs. Only what is used is imported."""

    def __init__(self, settings: Settings, plan: Plan, held: ExitStack) -> None:
        self.plan = plan
        self.pins: SimPins | None = None
        self.web: WebOutput | None = None
        self._recorder: Recorder | None = None
        self._file = settings if plan.bots else without_people(settings)
        self._lesson = plan.lesson
        self.folder = held.enter_context(Folder(plan.data))
        if plan.pins == "real":
            from catbox.runtime.locks import lock_pins

            held.enter_context(lock_pins())
        self.box = Box(VirtualClock() if plan.fast else RealClock(), self._open_game)
        held.callback(self.box.close)
        self.box.timings = {name: given.timing(name) for name, given in settings.inputs.items()}
        self.journal = writer_for(self.folder)
        self.box.add_output(self.journal)
        self._recall(settings)
        self._add_pins()
        if plan.record:
            from catbox.games.kitty.history.trace import recorder

            self._recorder = recorder.Recorder(plan.record)
            self.box.add_output(self._recorder)
        for kind in kinds().values():
            kind.equip(self)
        if plan.fast:
            self._add_virtual_speaker()
        else:
            self._add_web()  # before the speaker, so that a browser that is the mat is the voice
            self._add_devices()
            self._add_microphone()
            self._add_mqtt()

    @property
    def settings(self) -> Settings:
        """Those in force: the file, then what was chosen at the table, then the command line."""
        return with_choices(self._file, self.box.home.choices)

    def open_first_game(self) -> None:
        box, plan = self.box, self.plan
        last = box.home.memory.game
        if not (plan.resumes and self.web and last in kinds() and last != plan.game):
            box.host(plan.game)
            return
        box.host(last, fallback=plan.game)
        from catbox.devices.audio.vocabulary import LINES

        remark(box, spoken("mat_for_kitty", LINES["mat_for_kitty"]))

    def _recall(self, settings: Settings) -> None:
        box, plan = self.box, self.plan
        stored = self.folder.memory() if plan.remembers else Memory()
        memory = after_edits(stored, settings, plan.filed)
        home = box.home
        home.remembers = plan.remembers
        home.memory = replace(stored, filed=memory.filed)  # which alone is not worth a write
        home.store(memory)
        given = {
            **plan.choices(self.settings),
            **({"language": plan.language} if plan.language else {}),
        }
        with_choices(self.settings, by_key(given), insist=True)
        home.give(given)
        home.volume = self.settings.sound.volume
        locales.speak(self.settings.language)

    def _add_pins(self) -> None:
        if self.plan.pins == "real":
            from catbox.devices.pins.backends import open_pins

            self.box.add_source(open_pins(self._file.pins, self._file.wires()))
        elif self.plan.pins == "simulated":
            from catbox.devices.pins import simulated
            from catbox.games.kitty import bots

            self.pins = simulated.SimPins(self._file.wires(), self.box.clock.now)
            self.box.add_source(self.pins)
            players = bots.Bots(self.pins, self._seed(), heats_only=self.plan.heats_only)
            self.box.add_output(players, inline=True)

    def _add_virtual_speaker(self) -> None:
        from catbox.devices.audio.virtual_speaker import VirtualSpeaker

        self.box.add_output(VirtualSpeaker(self.settings.sound))

    @property
    def _has_pages(self) -> bool:
        return self.plan.web or self._file.web.enabled

    def _add_mqtt(self) -> None:
        if self._file.mqtt.broker:
            from catbox.devices.mqtt.publisher import Publisher

            self.box.add_output(Publisher(self._file.mqtt, self.box, kind_of, EVENT_TYPES))

    def _add_web(self) -> None:
        if self._has_pages:
            from catbox.app.site import site
            from catbox.web import bridge

            self.web = bridge.WebOutput(
                self.box,
                site(self),
                self.folder.path,
                self.pins,
                self.plan.port,
                needed=self.plan.web,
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
            voice_output(settings.sound, self.folder.path),
            displays_output(settings.displays),
            ControlSocket(self.folder, self._obey, self.journal.flush),
        ):
            if output:
                self.box.add_output(output)

    def _add_microphone(self) -> None:
        """A virtual mat's Cat may be in another room, so there it listens only if one is named."""
        settings = self.settings.microphone
        if settings.enabled and (self.plan.pins == "real" or settings.device):
            from catbox.devices.microphone.live import Microphone

            microphone = Microphone(settings)
            self.box.add_source(microphone.source)
            self.box.add_output(microphone)

    def _obey(self, command: object) -> Future[bool]:
        """What comes from the terminal."""
        if isinstance(command, FamilyChange):
            return self.box.change_family(command)
        return self.box.obey(command, kind=kind_of(MAT_GAME))

    def _open_game(self, context: Context, key: str) -> Game:
        plan, settings, box = self.plan, self.settings, self.box
        planned = key == plan.game
        opening = Opening(
            seed=self._seed(),
            names=settings.players,
            bots=plan.bots if planned else (),
            simulated=plan.pins == "simulated",
            once=plan.fast,
            unfinished=self._unfinished(key),
            newcomer=plan.remembers and self.folder.newcomer(),
            lesson=planned and self._lesson,
            speeds=plan.speeds if planned else {},
            address=lambda: self.web.spoken_address() if self.web else None,
            languages=locales.languages(),
        )
        kind = kind_of(key)
        game = kind.host(context, kind.setup(settings), opening)
        self._lesson &= not planned
        if key != (box.home.memory.game or MAT_GAME):
            box.home.update(game=key)
        return game

    def _unfinished(self, key: str) -> Saved | None:
        if self.plan.seed is not None and self.plan.bots:  # the seed is to repeat a whole game
            return None
        saved = self.journal.unfinished(key, bool(self.plan.bots))
        if self._recorder and saved:
            self._recorder.resumable = saved
        return saved

    def _seed(self) -> int:
        """Fresh each time it is asked for, since a seed gives away a deal of cards."""
        return int.from_bytes(os.urandom(16)) if self.plan.seed is None else self.plan.seed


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
    rig.open_first_game()
    if not rig.plan.fast:
        watchdog = systemd.Watchdog()
        box.add_output(watchdog, inline=True)  # so that a hung referee stops the pings
        box.call(watchdog.ready)
        if systemd.can_power_off():
            from catbox.app.appliance import IdleSwitch

            box.add_output(IdleSwitch(box, rig.settings.power), inline=True)
    gc.freeze()  # what has been built so far is here to stay, so no verdict waits on a search of it
    with box.clock.woken_by_signals():
        box.run()


def addresses(rig: Rig) -> list[str]:
    """For the terminal alone: a cue would carry the control code to everyone who is watching."""
    web = rig.web
    lines = [_("Play or watch at {address}", address=web.url)] if web else []
    if web and web.public_url:
        lines.append(
            _(
                "Phones join at {address} and the code for control is {code}",
                address=web.public_url,
                code=web.code,
            )
        )
    return lines
