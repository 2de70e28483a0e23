"""Runs a party on one box: the host's side, the mat's, their storage and the network."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from msgspec import json

from catbox.core.cues import Amended, Cue, Forgotten, Notice, Numbered, SavePage, Say, Scene
from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.language import N_, _
from catbox.core.time import SECOND, earliest
from catbox.games.kitty.party import commands, speech
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.mat import REST, Mat
from catbox.games.kitty.party.messages import Orders, Report
from catbox.games.kitty.party.network import Network, Post, new_secret
from catbox.games.kitty.party.output import PartyOutput
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.storage import Store
from catbox.games.kitty.party.view import view_of
from catbox.journal.items import JournalItems

WARN_AGAIN = 60 * SECOND
SAVE_AGAIN = 20 * SECOND
PASS_OUTLASTS = 600 * SECOND  # the party, so that guests can look at the podium

T = TypeVar("T")


class Runner:
    """Joins the host, the mat, the store and the network, all on its output's thread."""

    def __init__(self, output: PartyOutput) -> None:
        box, mqtt = output.box, output.mqtt
        self.secret: str | None = None  # that other mats need, if this box meets any
        self._output, self._box, self._has_mat = output, box, output.has_mat
        self._heard: dict[str, Report] | None = None  # None: the host has news of its own
        self._guests: set[Person] = set()  # as the family was last told of them
        self._answers: list[tuple[Future[Any], Any]] = []
        self._wiping: Future[bool] | None = None
        self._being_wiped: frozenset[str] = frozenset()
        self._warned: dict[str, int] = {}
        self._counted_to = box.now
        self._woken = False

        self._store = Store(JournalItems(output.data))
        state = self._state = self._store.state
        self._host = Host(state.party) if state.party else None
        over = state.party and state.party.phase == "over"
        self._over_at = box.now - PASS_OUTLASTS if over else None
        self._podium_at: int | None = None
        self._mat = Mat(state.mat, box, output.data, self._warn, output.bots)
        self._network: Network | None = None
        if mqtt.shares_parties:
            state.claim_machine(output.data)
            state.secret = state.secret or new_secret()
            self.secret = mqtt.party_secret or state.secret
            try:
                self._network = Network(mqtt, self.secret, state.mat.id, self._wake, self._warn)
            except Refusal as refusal:
                self._warn(_("{why} Until then, a party has this mat only.", why=refusal))

    def run(self, work: Callable[["Runner"], Any], reply: Future[Any], now: int) -> None:
        self._count_time(now)
        try:
            self._answers.append((reply, work(self)))
        except Refusal as refusal:
            reply.set_exception(refusal)

    def party(self) -> Party:
        if not self._state.party:
            raise Refusal(N_("There is no party on this box. Begin one at /party."))
        return self._state.party

    def obey(self, command: commands.Command) -> None:
        if not isinstance(command, commands.Forget):
            self.with_host(lambda host: host.obey(command))
            return
        state, self._heard = self._state, None
        state.drop_party()
        state.unwiped |= self._mat.forget({*state.mat.guests.values(), state.mat.party or ""})
        state.unwiped |= {each.id for each in self._box.home.family.having("guest")}

    def with_host(self, work: Callable[[Host], T]) -> T:
        state = self._state
        host = self._host if self._host and state.party else Host(Party(self._box.new_id()))
        before = set(host.party.rows)
        answer = work(host)
        self._host, state.party, self._heard = host, host.party, None
        gone = before - host.party.rows.keys()
        state.unwiped |= gone
        state.note_forgotten(gone if host.party.phase != "gathering" else ())  # for other mats
        return answer

    def hear(self, cue: Cue, now: int) -> None:
        match cue:
            case Scene():
                self._mat.see(cue, now)
            case SavePage():
                self._mat.keep(cue)
            case Numbered():
                self._mat.hear(cue.happened)
            case Amended():
                self._mat.reread(cue.game_id)
            case Forgotten():
                self._state.drop_rows({each.id for each in cue.people})
                self._heard = None

    def step(self, now: int) -> int | None:
        """Act on all that has been heard, save it and pass it on. Returns when it is next due."""
        self._woken = False
        if not self._state.party:
            self._host, self._guests = None, set()
        others = self._network.others if self._network else {}
        hosts = [post.orders for post in others.values() if post.orders]
        self._serve(hosts, now)
        changed = self._lead(others, now)
        due = self._serve(hosts, now)  # the host may just have handed this mat a heat
        # Stored first: nobody may hear of something that a power cut could take back.
        saved = self._save()
        if changed and self._host:
            self._output.publish(json.encode(view_of(self._host)), self._host.party.guest_pass)
        elif changed:
            self._output.publish(b"null", None)
        if self._network:
            report = self._mat.report(now) if self._has_mat else None
            self._network.post(Post(self._orders(), report))
        self._wipe()
        while self._answers and not self._wiping:
            reply, answer = self._answers.pop(0)
            reply.set_result(answer)
        invited = self._output.shown.guest_pass
        pass_ends = self._over_at + PASS_OUTLASTS if invited and self._over_at is not None else None
        return earliest(due, self._podium_at, pass_ends, None if saved else now + SAVE_AGAIN)

    def close(self) -> None:
        if self._network:
            self._network.close()

    def _serve(self, hosts: list[Orders], now: int) -> int | None:
        own = self._orders()
        forgotten = {each for orders in (own, *hosts) for each in orders.forgotten}
        self._state.unwiped |= self._mat.forget(forgotten)
        if not self._has_mat:
            return None
        self._mat.follow(own, [orders for orders in hosts if orders.party not in forgotten])
        return self._mat.step(now)

    def _lead(self, others: dict[str, Post], now: int) -> bool:
        """Do the host's part. Returns whether the screens may be out of date."""
        reports = {self._state.mat.id: self._mat.report(now)} if self._has_mat else {}
        reports |= {box: post.report for box, post in others.items() if post.report}
        changed, self._heard, host = reports != self._heard, reports, self._host
        if host and changed:
            self._count_time(now)
            host.hear(reports)
            self._tell_family(host.party)
        if not (host and host.party.phase == "over"):
            self._over_at = self._podium_at = None
        elif self._over_at is None:
            self._over_at, self._podium_at = now, now + REST
        elif self._podium_at is not None and now >= self._podium_at:
            self._podium_at = None
            self._box.tell(Say(*speech.podium(host.party), self._box.receipt()))
        elif host.party.guest_pass and now >= self._over_at + PASS_OUTLASTS:
            host.party.guest_pass, changed = None, True
        return changed

    def _tell_family(self, party: Party) -> None:
        """Make each child a guest of the box, so that they can be forgotten before they play."""
        guests = {row.guest.person(row.id) for row in party.children.values()}
        if news := guests - self._guests:
            self._box.call(lambda: self._box.home.keep(*news))
        self._guests = guests

    def _orders(self) -> Orders:
        forgotten = tuple(self._state.forgotten)
        return self._host.orders(forgotten) if self._host else Orders(forgotten=forgotten)

    def _count_time(self, now: int) -> None:
        if (party := self._state.party) and party.phase == "playing":
            party.spent_s += (now - self._counted_to) / SECOND
        self._counted_to = now

    def _wipe(self) -> None:
        """Have the box forget whom the party has. Until that is on the disk, the ids are kept."""
        if self._wiping and self._wiping.done():
            if not self._wiping.exception():  # a disk that has failed is caught up by the journal
                self._state.unwiped -= self._being_wiped
                self._save()
            self._wiping = None
        if self._state.unwiped and not self._wiping:
            self._being_wiped = frozenset(self._state.unwiped)
            self._wiping = self._box.forget(self._being_wiped)
            self._wiping.add_done_callback(lambda _reply: self._wake())

    def _save(self) -> bool:
        try:
            self._store.save()
        except Refusal:
            self._warn(_("The party cannot be saved. It goes on, but keep the box on."))
            return False
        return True

    def _wake(self) -> None:
        """Ask for a step. However many messages come, only one request waits at a time."""
        if not self._woken:
            self._woken = True
            self._output.send(lambda _runner: None)

    def _warn(self, text: str) -> None:
        if (now := self._box.now) >= self._warned.get(text, now):
            self._warned[text] = now + WARN_AGAIN
            self._box.tell(Notice(text))
