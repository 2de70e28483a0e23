"""A party, as one of the box's outputs. All of it runs on that output's thread."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from msgspec import json

from catbox.core.cues import Cue, Notice, Numbered, Say, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import _
from catbox.core.time import SECOND, earliest
from catbox.devices.mqtt.settings import MqttSettings
from catbox.games.kitty.party import commands, speech
from catbox.games.kitty.party.class_list import Entry
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.mat import REST, Mat
from catbox.games.kitty.party.messages import Orders, Report
from catbox.games.kitty.party.network import Network, Post
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.storage import host_file, mat_file
from catbox.games.kitty.party.view import view_of
from catbox.journal.writer import Writer
from catbox.runtime.loop import Box

if TYPE_CHECKING:
    from catbox.app.assembly import Rig

WARN_AGAIN = 60 * SECOND

T = TypeVar("T")


class _Errand(NamedTuple):
    """A cue for the party alone: work from another thread, or with none, just a wake."""

    work: Callable[[], Any] | None = None
    reply: Future[Any] | None = None


class Shown(NamedTuple):
    version: str
    view: bytes  # JSON: a PartyView, or null


class PartyOutput(Output):
    """Any thread may use `add`, `obey`, `read`, `shown` and `watchers`."""

    name = "party"
    guest_pass: str | None = None
    hears = (Scene, Numbered, cast(type[Cue], _Errand))

    def __init__(
        self,
        box: Box,
        data: Path,
        journal: Writer,
        mqtt: MqttSettings,
        *,
        has_mat: bool,
        bots: bool = False,
    ) -> None:
        self.shown = Shown("", b"null")
        self.watchers: set[Callable[[], object]] = set()  # called when `shown` has changed
        self._box, self._data, self._journal, self._mqtt = box, data, journal, mqtt
        self._has_mat, self._bots = has_mat, bots
        self._network: Network | None = None
        self._host: Host | None = None
        self._heard: dict[str, Report] | None = None  # None: the host has news of its own
        self._answers: list[tuple[Future[Any], Any]] = []
        self._warned: dict[str, int] = {}
        self._counted_to = box.now
        self._podium_at: int | None = None
        self._woken = False

    def add(self, entries: Sequence[Entry]) -> Future[list[str]]:
        """The names that were new. With no party yet, this begins one."""
        return self._send(lambda: self._with_host(lambda host: host.add(entries)))

    def obey(self, command: commands.Command) -> Future[None]:
        if isinstance(command, commands.Forget):
            return self._send(self._forget)
        return self._send(lambda: self._with_host(lambda host: host.obey(command)))

    def read(self, reader: Callable[[Party], T]) -> Future[T]:
        def work() -> T:
            if not self._host:
                raise Refusal(_("There is no party on this box. Begin one at /party."))
            return reader(self._host.party)

        return self._send(work)

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._host_file = host_file(self._data, self._warn)
        self._mat_file = mat_file(self._data, self._warn)
        party, mat = self._host_file.state.party, self._mat_file.state
        self._host, self._heard = Host(party) if party else None, None
        self._phase = party.phase if party else None
        self._mat = Mat(mat, self._box, self._data, self._journal, self._warn, self._bots)
        if self._mqtt.broker and self._mqtt.party:
            try:
                self._network = Network(self._mqtt, mat.id, self._wake)
            except Refusal as refusal:
                self._warn(_("{why} Until then, a party has this mat only.", why=refusal))

    def show(self, cue: Cue | _Errand, now: int) -> None:
        if isinstance(cue, Scene):
            self._mat.see(cue, now)
        elif isinstance(cue, Numbered):
            self._mat.hear(cue.happened)
        elif isinstance(cue, _Errand) and cue.work and cue.reply:
            self._run(cue.work, cue.reply, now)

    def tick(self, now: int) -> int | None:
        self._woken = False
        others = self._network.others if self._network else {}
        due = self._serve(others, now)
        self._lead(others, now)
        if self._host:  # it may just have handed this mat a heat
            due = self._serve(others, now)
        # Stored first: no other box may hear of something that a power cut could take back.
        self._host_file.save()
        self._mat_file.save()
        if self._network:
            report = self._mat.report(now) if self._has_mat else None
            self._network.post(Post(self._orders(), report))
        while self._answers:
            reply, answer = self._answers.pop(0)
            reply.set_result(answer)
        return earliest(due, self._podium_at)

    def close(self) -> None:
        if network := self._network:
            self._network = None
            network.close()

    def _serve(self, others: dict[str, Post], now: int) -> int | None:
        if not self._has_mat:
            return None
        self._mat.follow(self._orders(), [post.orders for post in others.values() if post.orders])
        return self._mat.step(now)

    def _lead(self, others: dict[str, Post], now: int) -> None:
        if not (host := self._host):
            return
        reports = {self._mat_file.state.id: self._mat.report(now)} if self._has_mat else {}
        reports |= {box: post.report for box, post in others.items() if post.report}
        if reports != self._heard:
            self._count_time(now)
            host.hear(reports)
            self._heard = reports
            # The screens need not wait for the disk: the mats have every result, and say it again.
            self._show(json.encode(view_of(host)))
            self._mat_file.save()  # first, or a cut could leave the host ahead of its own mat
        if (phase := host.party.phase) != self._phase:
            self._phase, self._podium_at = phase, now + REST if phase == "over" else None
        if self._podium_at is not None and now >= self._podium_at:
            self._podium_at = None
            self._box.tell(Say(*speech.podium(host.party), self._box.receipt()))

    def _orders(self) -> Orders:
        forgotten = tuple(self._host_file.state.forgotten)
        if not (host := self._host):
            return Orders(forgotten=forgotten)
        return Orders(host.party.id, host.party.phase, host.tickets(), forgotten)

    def _count_time(self, now: int) -> None:
        if self._host and self._host.party.phase == "playing":
            self._host.party.spent_s += (now - self._counted_to) / SECOND
        self._counted_to = now

    def _with_host(self, work: Callable[[Host], T]) -> T:
        host = self._host or Host(Party(self._box.new_id()))
        answer = work(host)
        self._host, self._host_file.state.party, self._heard = host, host.party, None
        return answer

    def _forget(self) -> None:
        self._host = self._podium_at = self._phase = None
        self._host_file.state.forget()
        self._host_file.discard_damaged()
        self._mat_file.discard_damaged()
        self._show(b"null")

    def _show(self, view: bytes) -> None:
        if view != self.shown.view:
            self.shown = Shown(self._box.new_id(), view)
            for watcher in list(self.watchers):
                watcher()

    def _send(self, work: Callable[[], T]) -> Future[T]:
        """The answer comes once what the work changed is stored."""
        reply: Future[T] = Future()
        self._box.tell(cast(Cue, _Errand(work, reply)))
        return reply

    def _run(self, work: Callable[[], Any], reply: Future[Any], now: int) -> None:
        if reply.set_running_or_notify_cancel():
            self._count_time(now)
            try:
                self._answers.append((reply, work()))
            except Refusal as refusal:
                reply.set_exception(refusal)

    def _wake(self) -> None:
        """However many messages come, the referee's thread passes on one wake at a time."""
        if not self._woken:
            self._woken = True
            self._box.tell(cast(Cue, _Errand()))

    def _warn(self, text: str) -> None:
        if (now := self._box.now) >= self._warned.get(text, now):
            self._warned[text] = now + WARN_AGAIN
            self._box.tell(Notice(text))


def equip(rig: "Rig") -> None:
    """Give a box a party wherever one could be begun: from its pages, or by another box."""
    plan, settings = rig.plan, rig.settings
    if not plan.fast and (plan.web or settings.web.enabled or settings.mqtt.party):
        has_mat, bots = plan.pins != "none", bool(plan.bots)
        rig.box.add_output(
            PartyOutput(
                rig.box, rig.folder.path, rig.journal, settings.mqtt, has_mat=has_mat, bots=bots
            )
        )


def party_of(rig: "Rig") -> PartyOutput | None:
    outputs = (worker.output for worker in rig.box.workers)
    return next((output for output in outputs if isinstance(output, PartyOutput)), None)
