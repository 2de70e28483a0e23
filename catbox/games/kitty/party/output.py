"""The output by which a box has parties. Their code is loaded only once there is one."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from catbox.core.cues import Amended, Cue, Forgotten, Numbered, SavePage, Scene
from catbox.core.interfaces import Output
from catbox.devices.mqtt.settings import MqttSettings
from catbox.journal.items import JournalItems
from catbox.runtime.loop import Box

if TYPE_CHECKING:
    from catbox.app.assembly import Rig
    from catbox.games.kitty.party.commands import Command
    from catbox.games.kitty.party.party import Party, Row
    from catbox.games.kitty.party.runner import Runner
    from catbox.games.kitty.party.tables import Table

KEY = "party"  # of the journal's item

T = TypeVar("T")


class _Task(NamedTuple):
    """Work from another thread, which reaches the party's own as a cue."""

    work: "Callable[[Runner], Any]"
    reply: Future[Any]


class Shown(NamedTuple):
    version: str
    view: bytes  # JSON: a PartyView, or null
    guest_pass: str | None = None


class PartyOutput(Output):
    """Passes cues and requests to the party's `Runner`.

    Any thread may use `add`, `obey`, `read`, `send`, `shown` and `watchers`.
    """

    name = "party"
    hears = (Scene, SavePage, Numbered, Amended, Forgotten, cast(type[Cue], _Task))

    def __init__(
        self, box: Box, data: Path, mqtt: MqttSettings, *, has_mat: bool, bots: bool
    ) -> None:
        self.box, self.data, self.mqtt, self.has_mat, self.bots = box, data, mqtt, has_mat, bots
        self.shown = Shown("", b"null")
        self.watchers: set[Callable[[], object]] = set()  # called when `shown` has changed
        self._runner: Runner | None = None
        self._scene: Scene | None = None

    def add(self, table: "Table") -> "Future[list[Row]]":
        """Add a class list, beginning a party if need be. Returns the rows as they were read."""
        return self.send(lambda runner: runner.with_host(lambda host: host.add(table)))

    def obey(self, command: "Command") -> Future[None]:
        return self.send(lambda runner: runner.obey(command))

    def read(self, reader: "Callable[[Party], T]") -> Future[T]:
        return self.send(lambda runner: reader(runner.party()))

    def send(self, work: "Callable[[Runner], T]") -> Future[T]:
        """Have the party's thread do some work. The answer comes once its changes are stored."""
        reply: Future[T] = Future()
        self.box.tell(cast(Cue, _Task(work, reply)))
        return reply

    def publish(self, view: bytes, guest_pass: str | None) -> None:
        if (view, guest_pass) != self.shown[1:]:
            self.shown = Shown(self.box.new_id(), view, guest_pass)
            for watcher in list(self.watchers):
                watcher()

    def open(self, tell: Callable[[Cue], None]) -> None:
        if self.mqtt.shares_parties or JournalItems(self.data).get(KEY):
            self._load(self.box.now)

    def show(self, cue: Cue | _Task, now: int) -> None:
        if isinstance(cue, _Task):
            if cue.reply.set_running_or_notify_cancel():
                (self._runner or self._load(now)).run(cue.work, cue.reply, now)
            return
        self._scene = cue if isinstance(cue, Scene) else self._scene
        if self._runner:
            self._runner.hear(cue, now)

    def tick(self, now: int) -> int | None:
        return self._runner.step(now) if self._runner else None

    def close(self) -> None:
        if runner := self._runner:
            self._runner = None
            runner.close()

    def _load(self, now: int) -> "Runner":
        from catbox.games.kitty.party.runner import Runner

        runner = self._runner = Runner(self)
        if self._scene:
            runner.hear(self._scene, now)
        return runner


def equip(rig: "Rig") -> None:
    """Give a box a party wherever one could be begun: from its pages, or by another box."""
    plan, mqtt = rig.plan, rig.settings.mqtt
    if not plan.fast and (plan.web or rig.settings.web.enabled or mqtt.party or mqtt.party_secret):
        has_mat, bots = plan.pins != "none", bool(plan.bots)
        rig.box.add_output(PartyOutput(rig.box, rig.folder.path, mqtt, has_mat=has_mat, bots=bots))


def party_of(rig: "Rig") -> PartyOutput | None:
    outputs = (worker.output for worker in rig.box.workers)
    return next((output for output in outputs if isinstance(output, PartyOutput)), None)
