"""This box as one of a party's mats: it seats the heat on its ticket, and reports the result.

It steers the game only by commands, as a phone might. The journal has the last word on results.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from catbox.core.cues import Happened, Say, Scene
from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.core.time import NEVER, SECOND
from catbox.games.kitty.kind import KIND
from catbox.games.kitty.party.messages import Orders, Report, Result, Tally, Ticket
from catbox.games.kitty.party.speech import introduction
from catbox.games.kitty.party.storage import MatState, Played
from catbox.games.kitty.party.tally import result_of
from catbox.games.kitty.play.view import View
from catbox.games.kitty.rules import commands
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.writer import Writer
from catbox.runtime.loop import Box

REST = 10 * SECOND  # after a heat: for its winner to be cheered, or its last throw undone
INTRODUCTION = 3 * SECOND
HAND_BACK = 60 * SECOND  # after the final, before the box is the family's again
RETRY = 2 * SECOND
# `catbox overrule --game` changes an earlier heat without a word to the running box.
REREAD, REREAD_FOR = 2 * SECOND, 3600 * SECOND
BETWEEN_GAMES = ("lobby", "offer", "over")


class Mat:
    def __init__(
        self,
        state: MatState,
        box: Box,
        data: Path,
        journal: Writer,
        warn: Callable[[str], None],
        bots: bool,
    ) -> None:
        self._state, self._box, self._warn, self._bots = state, box, warn, bots
        self._data, self._journal = data, journal
        self._scene: Scene | None = None
        self._host_is_done = False  # its party is over, or it has gone quiet
        self._last_played = -NEVER  # when a heat was last under way at the table
        self._next_move = 0
        self._reply: Future[bool] | None = None
        self._introduced: str | None = None
        self._dropped: set[tuple[str, str]] = set()
        self._next_read, self._read_until = 0, box.now + REREAD_FOR

    def see(self, scene: Scene, now: int) -> None:
        was_playing, self._scene = self._playing, scene
        self._link()
        if was_playing or self._playing:
            self._last_played, self._read_until = now, now + REREAD_FOR

    def hear(self, event: Happened) -> None:
        heats = [each for each in self._state.heats.values() if each.game_id == event.game_id]
        if not heats or event.type not in ("correction", "game_over"):
            return
        self._read(heats)
        if event.type == "game_over":
            scores, stored = to_builtins(event.fields)["scores"], heats[0].result
            told = stored and all(each.score == scores[seat] for seat, each in stored.seats.items())
            if not (told and _is_over(heats[0])):  # the disk is slow, or has failed
                seats = {seat: Tally(score) for seat, score in scores.items()}
                _record(heats[0], Result(0, True, 0, seats))

    def follow(self, own: Orders, others: Sequence[Orders]) -> None:
        """Serve one host. If that one has gone quiet, play the heat in hand and wait for it."""
        state, hosts = self._state, [own, *others]
        known = {state.party, *(heat.rpartition("-")[0] for heat in state.heats)}
        if any(known.intersection(orders.forgotten) for orders in hosts):
            state.forget()
        hosts = [orders for orders in hosts if orders.party]
        if state.party not in [orders.party for orders in hosts]:
            self._host_is_done = True
            if self._scene and not self._is_seated:  # or a box that was taken home would call it
                state.ticket = None
            if not hosts or self._unfinished:
                return

        def claim(orders: Orders) -> tuple[bool, ...]:
            playing, gathering = orders.phase == "playing", orders.phase == "gathering"
            return playing and orders is own, playing, gathering, orders.party == state.party

        chosen = max(hosts, key=claim)
        state.party, state.ticket = chosen.party, chosen.tickets.get(state.id)
        self._host_is_done = chosen.phase == "over"
        self._link()

    def report(self, now: int) -> Report:
        state, view = self._state, self._view
        results = {heat: each.result for heat, each in state.heats.items() if each.result}
        begun = next((heat for heat, each in state.heats.items() if each is self._at_table), None)
        if view is None or self._is_family_playing or state.forgetting:
            return Report(state.party, "busy", None, results)
        if self._unfinished:
            return Report(state.party, "heat", begun, results)
        resting = self._playing or now < self._last_played + REST
        return Report(state.party, "resting" if resting else "free", begun, results)

    def step(self, now: int) -> int | None:
        """Bring the table into line with the ticket. Returns when to look again."""
        if self._scene is None:
            return None
        if self._state.heats and self._next_read <= now:
            self._next_read = now + REREAD if now < self._read_until else NEVER
            playing = self._at_table if self._playing else None  # its table is to hear first
            self._read([each for each in self._state.heats.values() if each is not playing])
        if now >= self._next_move:
            self._move(now)
        times = [self._next_move, self._last_played + REST, self._last_played + HAND_BACK]
        times += [self._next_read] if self._state.heats else []
        return min((time for time in times if now < time < NEVER), default=None)

    @property
    def _view(self) -> View | None:
        return self._scene.public if self._scene and isinstance(self._scene.public, View) else None

    @property
    def _at_table(self) -> Played | None:
        game_id = self._view and self._view.game_id
        return next((each for each in self._state.heats.values() if each.game_id == game_id), None)

    @property
    def _playing(self) -> bool:
        return bool(self._view and self._view.phase not in BETWEEN_GAMES and self._at_table)

    @property
    def _is_family_playing(self) -> bool:
        view = self._view
        if not view or view.guests or view.phase in BETWEEN_GAMES:
            return False
        return not all(player.bot for player in view.players)

    @property
    def _unfinished(self) -> Ticket | None:
        ticket = self._state.ticket
        return None if ticket is None or _is_over(self._state.heats.get(ticket.heat)) else ticket

    @property
    def _is_seated(self) -> bool:
        """Whether the ticket's heat is at the table, or its children are being called to it."""
        ticket, view = self._state.ticket, self._view
        if not (ticket and view):
            return False
        if self._at_table:
            return self._at_table is self._state.heats.get(ticket.heat)
        return view.phase == "lobby" and _seats(view, ticket)

    def _link(self) -> None:
        """A new game of the ticket's children is the ticket's heat."""
        ticket, view, heats = self._unfinished, self._view, self._state.heats
        if ticket and view and view.game_id and _seats(view, ticket) and not self._at_table:
            heats[ticket.heat] = Played(view.game_id, 0, heats.get(ticket.heat, Played("")).result)
            self._next_read = 0

    def _move(self, now: int) -> None:
        view, ticket, at_table = self._view, self._unfinished, self._at_table
        if self._reply and not self._reply.done():
            self._next_move = now + RETRY
        elif self._state.forgetting:
            self._forget(now)
        elif view is None or self._is_family_playing:
            return
        elif ticket is None:
            done_with = self._host_is_done and now >= self._last_played + HAND_BACK
            reopened = self._playing and at_table and at_table.result  # the host is yet to hear
            ours = view.guests and (at_table or self._introduced)
            if ours and (done_with or not (_is_over(at_table) or reopened)):
                self._introduced = None
                self._ask(commands.Leave(), now)
        elif self._is_seated:
            self._drop_leavers(ticket, now)
        else:
            self._seat(ticket, view, now)

    def _seat(self, ticket: Ticket, view: View, now: int) -> None:
        if self._introduced != ticket.heat:
            self._introduced, self._next_move = ticket.heat, now + INTRODUCTION
            self._box.tell(Say(*introduction(ticket), self._box.receipt()))
            return
        heat = commands.SetUp(
            rules=replace(view.rules, format="match", throws_each=ticket.throws_each, retire=False),
            names=ticket.names,
            head_starts={},
            bots=tuple(ticket.names) if self._bots else None,
            pace="brisk",
            guests=True,
            replace=True,
        )
        self._ask(heat, now)

    def _drop_leavers(self, ticket: Ticket, now: int) -> None:
        for seat in ticket.left:
            if self._playing and (ticket.heat, seat) not in self._dropped:
                self._dropped.add((ticket.heat, seat))
                self._ask(commands.Drop(seat), now)

    def _forget(self, now: int) -> None:
        """The table first: a game that is still open would write itself down again."""
        if self._view and self._view.guests:
            self._ask(commands.Leave(), now)
        elif self._journal.forget_guests():
            self._state.forgetting = False
        else:  # the journal has said what is wrong with the disk
            self._next_move = now + 10 * RETRY

    def _ask(self, command: commands.Command, now: int) -> None:
        def answered(reply: Future[bool]) -> None:
            if isinstance(refusal := reply.exception(), Refusal):
                self._warn(_("The party is held up. {why}", why=refusal))

        self._next_move = now + RETRY
        self._reply = self._box.obey(command, kind=KIND)
        self._reply.add_done_callback(answered)

    def _read(self, heats: Sequence[Played]) -> None:
        try:
            with reading(self._data) as db:
                for played in heats:
                    game = next(store.games(db, "id = ?", played.game_id), None)
                    if game and game.pages != played.pages:
                        result, played.pages = result_of(store.saved(db, game)), game.pages
                        if _is_over(played) and played is not self._at_table:
                            result = replace(result, over=True)  # its children have moved on
                        _record(played, result)
        except Refusal as refusal:
            self._warn(str(refusal))


def _seats(view: View, ticket: Ticket) -> bool:
    return view.guests and view.names.items() <= ticket.names.items()


def _is_over(played: Played | None) -> bool:
    return bool(played and played.result and played.result.over)


def _record(played: Played, result: Result) -> None:
    last = played.result
    if (result.over or last) and not (last and replace(result, revision=last.revision) == last):
        played.result = replace(result, revision=last.revision + 1 if last else 0)
