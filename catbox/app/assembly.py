"""The one place where a box is wired together from its settings, and run as a process."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from catbox import locales
from catbox.core.catalogue import FIRST_GAME, broken_games, kind_of, kinds
from catbox.core.cues import EVENT_TYPES, Notice, People
from catbox.core.errors import Refusal
from catbox.core.family import Family, Person
from catbox.core.game import Context, Game, Opening
from catbox.core.household import Household
from catbox.core.interfaces import Source
from catbox.core.kind import Kind
from catbox.core.language import N_, _
from catbox.core.lines import Line, spoken
from catbox.core.memory import Memory
from catbox.core.saved import Saved
from catbox.core.script import remark
from catbox.devices.audio.vocabulary import box_line
from catbox.devices.pins.simulated import SimPins
from catbox.journal.folder import Folder
from catbox.journal.items import JournalItems
from catbox.journal.writer import Backups, Writer
from catbox.runtime import systemd
from catbox.runtime.clock import RealClock, VirtualClock
from catbox.runtime.loop import Box
from catbox.runtime.memory import release_freed_memory
from catbox.settings.model import Settings
from catbox.settings.reading import find_settings, settings_path
from catbox.settings.remembered import after_edits, in_force, with_choices

if TYPE_CHECKING:
    from catbox.app.wifi import Wifi
    from catbox.web.bridge import WebOutput

LEFT_OUT = N_("The game {game} is left out, since it cannot be loaded. The Upkeep page says why.")


class Plan(Struct, frozen=True):
    """What the command line adds to the settings."""

    game: str = FIRST_GAME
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
    web: bool = False
    port: int | None = None
    config: Path | None = None
    filed: Mapping[str, Any] | None = None  # just what the file sets, by which an edit is noticed
    # Makes this run's own choices by `Household.give`, from the settings in force. May refuse.
    give: Callable[[Household, Settings], None] = lambda home, settings: None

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
        self.wifi: Wifi | None = None
        self.on_offer: Callable[[Saved], None] = lambda _: None  # told of each unfinished game
        self.restarting = False
        self._file = settings
        self._real_pins: Source | None = None
        self._lesson = plan.lesson
        self.folder = held.enter_context(Folder(plan.data))
        if plan.pins == "real":
            from catbox.runtime.locks import lock_pins

            held.enter_context(lock_pins())
        self.box = Box(VirtualClock() if plan.fast else RealClock(), self._open_game)
        held.callback(self.box.close)
        self.box.timings = {name: given.timing(name) for name, given in settings.inputs.items()}
        self.folder.on_forget = self._forget_in_settings
        self.items = JournalItems(self.folder.path)
        self.journal = Writer(self.folder)
        self.box.add_output(self.journal)
        self.box.add_output(Backups(self.folder))
        self._recall()
        self._add_pins()
        for kind in kinds().values():
            kind.equip(self)
        if plan.fast:
            from catbox.devices.audio.virtual_speaker import VirtualSpeaker

            self.box.add_output(VirtualSpeaker(self.settings.sound))
        else:
            self._add_wifi()
            self._add_web()  # before the speaker, so that a browser that is the mat is the voice
            self._add_devices()
            self._add_microphone()
            self._add_mqtt()

    @property
    def settings(self) -> Settings:
        """Those in force: the file, then what was chosen at the table, then the command line."""
        return in_force(self._file, self.box.home.in_force)

    @property
    def settings_file(self) -> Path:
        """It may not exist."""
        return find_settings(self.plan.config) or settings_path()

    def seed(self) -> int:
        """Fresh each time it is asked for, since a seed gives away a deal of cards."""
        return int.from_bytes(os.urandom(16)) if self.plan.seed is None else self.plan.seed

    def restart(self) -> None:
        """From any thread: stop, let go of everything, and run the same command again."""
        self.restarting = True
        self.box.stop()

    def release_pins(self) -> None:
        """On the judging thread: let set-up have the real pins, until the box is restarted."""
        pins, self._real_pins = self._real_pins, None
        if pins:
            self.box.remove_source(pins)

    def open_first_game(self) -> None:
        box, plan = self.box, self.plan
        box.cue(People(box.home.family))
        for key in broken_games():
            box.cue(Notice(_(LEFT_OUT, game=key)))
        last = kinds().get(box.home.memory.game or "")
        if not (plan.resumes and self.web and last and last.needs_screen):
            box.host(plan.game)
            return
        box.host(last.key, fallback=plan.game)
        remark(box, box_line("mat_for_kitty"))

    def _recall(self) -> None:
        home, plan, stored = self.box.home, self.plan, self.folder.memory()
        if not plan.remembers:  # it knows only the ids, so that its games go to the right people
            stored = Memory(Family(tuple(map(_stranger, stored.family.everyone))))
        memory = after_edits(stored, self._file, plan.filed)
        home.remembers = plan.remembers
        home.memory = replace(stored, filed=memory.filed)  # which alone is not worth a write
        home.store(memory)
        home.give({"language": plan.language} if plan.language else {})
        plan.give(home, self.settings)
        settings = with_choices(self.settings, home.given, insist=True)
        home.volume = settings.sound.volume
        locales.speak(settings.language)

    def _forget_in_settings(self, names: set[str]) -> None:
        from catbox.app.forgetting import forget_in_settings

        forget_in_settings(self.settings_file, self.folder, self.box, names)

    def _add_pins(self) -> None:
        if self.plan.pins == "real":
            from catbox.devices.pins.backends import open_pins

            self._real_pins = open_pins(self._file.pins, self._file.wires())
            self.box.add_source(self._real_pins)
        elif self.plan.pins == "simulated":
            self.pins = SimPins(self._file.wires(), self.box.clock.now)
            self.box.add_source(self.pins)

    def _add_mqtt(self) -> None:
        if self._file.mqtt.broker:
            from catbox.devices.mqtt.publisher import Publisher

            self.box.add_output(Publisher(self._file.mqtt, self.box, kind_of, EVENT_TYPES))

    def _add_wifi(self) -> None:
        if systemd.can_power_off() and (self.plan.web or self._file.web.enabled):
            from catbox.app.wifi import wifi_for

            folder, address = self.folder, self._spoken_address
            self.wifi = wifi_for(
                self.box, self._file, folder.path, address, is_new=folder.newcomer()
            )
        if self.wifi:
            self.box.add_output(self.wifi)

    def _add_web(self) -> None:
        if self.plan.web or self._file.web.enabled:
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
        from catbox.devices.displays.hub import Displays

        settings = self.settings
        if settings.sound.recordings:
            from catbox.devices.audio.importer import Importer

            self.box.add_output(Importer(settings.sound.recordings, self.items))
        if settings.die.is_wanted:
            from catbox.devices.die.led_die import LedDie

            self.box.add_output(LedDie(settings.die))
        for output in (
            voice_output(settings.sound, self.folder.path, self.items),
            Displays(settings.displays),
            ControlSocket(self.folder, self.box, self.journal.flush),
        ):
            if output:
                self.box.add_output(output)

    def _add_microphone(self) -> None:
        """A virtual mat's Cat may be in another room, so there it listens only if one is named."""
        settings = self.settings.microphone
        if settings.enabled and (self.plan.pins == "real" or settings.device):
            from catbox.devices.microphone.live import Microphone

            microphone = Microphone(settings, self.items)
            self.box.add_source(microphone.source)
            self.box.add_output(microphone)

    def _spoken_address(self) -> Line | None:
        return self.web.spoken_address() if self.web else None

    def _open_game(self, context: Context, key: str) -> Game:
        plan, home, kind = self.plan, self.box.home, kind_of(key)
        planned = key == plan.game
        others = [each for each in kinds().values() if not (each.needs_screen or each is kind)]
        opening = Opening(
            seed=self.seed(),
            bots=plan.bots if planned else (),
            simulated=plan.pins == "simulated",
            once=plan.fast,
            unfinished=self._unfinished(key),
            newcomer=plan.remembers and self.folder.newcomer(),
            lesson=planned and self._lesson,
            speeds=plan.speeds if planned else {},
            address=self._spoken_address,
            own_wifi=self.wifi.ask_for_hotspot if self.wifi else None,
            languages=locales.languages(),
            latest=partial(self.journal.latest, key),
            pasts=partial(self.journal.pasts, key),
            games={each.key: partial(_title, each) for each in others},
        )
        game = kind.host(context, kind.setup(self.settings), opening)
        self._lesson &= not planned
        if key != (home.memory.game or FIRST_GAME):
            home.update(game=key)
        return game

    def _unfinished(self, key: str) -> Saved | None:
        repeats = self.plan.seed is not None and self.plan.bots  # a seed gives a whole game
        if repeats or self.box.failures > 1:  # it may be the offer itself that fails
            return None
        if saved := self.journal.unfinished(key, bool(self.plan.bots)):
            saved = replace(saved, heading=self.box.home.family.labelled(saved.heading))
            self.on_offer(saved)
        return saved


def _stranger(known: Person) -> Person:
    return Person(known.name, known.id, "guest" if known.status == "guest" else "former")


def _title(kind: Kind) -> Line:
    key = f"{kind.key}_title"
    return spoken(key, kind.lines.get(key, kind.title))


@contextmanager
def assemble(settings: Settings, plan: Plan) -> Iterator[Rig]:
    """Add any further outputs to `rig.box`, then pass the rig to `run`."""
    with ExitStack() as held:
        yield (rig := Rig(settings, plan, held))
    if rig.restarting:
        os.execv(sys.executable, sys.orig_argv)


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
    release_freed_memory()
    with box.clock.woken_by_signals():
        box.run(until=lambda: rig.plan.fast and box.failures)
    if rig.plan.fast and box.failures:  # bots would meet the same bug for ever
        raise Refusal("The game met a bug, which is logged above. Please report it.")


def addresses(rig: Rig) -> list[str]:
    """For the terminal alone: a cue would carry the control code to everyone who is watching."""
    web = rig.web
    lines = [_("Play or watch at {address}", address=web.url)] if web else []
    if web and web.public_url and not systemd.can_power_off():  # a service's log is kept
        lines.append(
            _(
                "Phones join at {address} and the code for control is {code}",
                address=web.public_url,
                code=web.code,
            )
        )
    return lines
