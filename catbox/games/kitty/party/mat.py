"""This box as one of a party's mats: it seats the heat on its ticket, and reports the result."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from catbox.core.cues import Happened, SavePage, Say, Scene
from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.core.saved import Saved
from catbox.core.time import NEVER, SECOND
from catbox.games.kitty.kind import KIND
from catbox.games.kitty.party.messages import Guest, Orders, Report, Ticket
from catbox.games.kitty.party.speech import introduction
from catbox.games.kitty.party.storage import MatState, Played
from catbox.games.kitty.party.tally import result_of
from catbox.games.kitty.play.view import View
from catbox.games.kitty.rules import commands
from catbox.journal.history import saved_game
from catbox.runtime.loop import Box

REST = 10 * SECOND  # after a heat: for its winner to be cheered, or its last throw undone
INTRODUCTION = 3 * SECOND
HAND_BACK = 60 * SECOND  # after the final, before the box is the family's again
RETRY = 2 * SECOND
BETWEEN_GAMES = ("lobby", "offer", "over")


class Mat:
    """Plays the heats that a host hands out. It steers the game by commands, as a phone might."""

    def __init__(
        self, state: MatState, box: Box, data: Path, warn: Callable[[str], None], bots: bool
    ) -> None:
        self._state, self._box, self._data, self._warn, self._bots = state, box, data, warn, bots
        self._scene: Scene | None = None
        self._game: Saved | None = None  # the pages of the latest heat, saved yet or not
        self._guests: dict[str, Guest] = {}  # from the host, by id
        self._host_is_done = False  # its party is over, or it has gone quiet
        self._last_played = -NEVER  # when a heat was last under way at the table
        self._next_move = 0
        self._reply: Future[bool] | None = None
        self._introduced: str | None = None
        self._dropped: set[tuple[str, str]] = set()
        for played in state.heats.values():  # any may have been corrected while the box was off
            self.reread(played.game_id)

    def see(self, scene: Scene, now: int) -> None:
        was_playing, self._scene = self._playing, scene
        self._link()
        if was_playing or self._playing:
            self._last_played = now

    def keep(self, page: SavePage) -> None:
        if not page.heading.guests:
            return
        game = self._in_hand(page.heading.id) if page.number else None
        earlier = game.pages[: page.number] if game else []
        nameless = replace(page.heading, players=dict.fromkeys(page.heading.players, ""))
        self._game = Saved(nameless, [*earlier, json.encode(page.page)])

    def hear(self, event: Happened) -> None:
        played = self._played_as(event.game_id)
        is_result = event.type in ("correction", "game_over")
        if played and is_result and (game := self._in_hand(event.game_id)):
            self._record(played, game, moved_on=False)

    def reread(self, game_id: str) -> None:
        """Count a stored game again after a correction. A heat that was over stays over."""
        played = self._played_as(game_id)
        if played and (game := self._stored(game_id)) and (_is_over(played) or not game.cut_off):
            self._record(played, game, moved_on=_is_over(played))

    def forget(self, ids: set[str]) -> set[str]:
        """Drop these parties and guests. Returns the guests, for the box to forget."""
        state = self._state
        gone = {guest for guest, party in state.guests.items() if ids & {guest, party}}
        state.guests = {guest: party for guest, party in state.guests.items() if guest not in gone}
        if state.party in ids:
            state.party = state.ticket = None
            self._guests, self._introduced = {}, None
            if self._view and self._view.guests:
                self._box.obey(commands.Leave(), kind=KIND)
        state.heats = {h: each for h, each in state.heats.items() if h.split("-")[0] not in ids}
        return gone

    def follow(self, own: Orders, others: Sequence[Orders]) -> None:
        """Serve one host. If that one has gone quiet, play the heat in hand and wait for it."""
        state, hosts = self._state, [orders for orders in (own, *others) if orders.party]
        if state.party not in [orders.party for orders in hosts]:
            self._host_is_done, self._guests = True, {}
            if self._scene and not self._is_seated:  # or a box that was taken home would call it
                state.ticket = None
            if not hosts or self._unfinished:
                return

        def claim(orders: Orders) -> tuple[bool, ...]:
            playing, gathering = orders.phase == "playing", orders.phase == "gathering"
            return playing and orders is own, playing, gathering, orders.party == state.party

        chosen, was = max(hosts, key=claim), state.ticket
        state.party, state.ticket = chosen.party, chosen.tickets.get(state.id)
        self._host_is_done, self._guests = chosen.phase == "over", chosen.guests
        if was and state.ticket and state.ticket.carry_on > was.carry_on and self._is_stopped:
            self._box.obey(commands.Start(), kind=KIND)
        self._link()

    def report(self, now: int) -> Report:
        state, view = self._state, self._view
        results = {heat: each.result for heat, each in state.heats.items() if each.result}
        begun = next((heat for heat, each in state.heats.items() if each is self._at_table), None)
        if view is None or self._is_family_playing:
            return Report(state.party, "busy", None, results)
        if self._unfinished:
            return Report(state.party, "heat", begun, results, self._is_stopped)
        resting = self._playing or now < self._last_played + REST
        return Report(state.party, "resting" if resting else "free", begun, results)

    def step(self, now: int) -> int | None:
        """Bring the table into line with the ticket. Returns when to look again."""
        if now >= self._next_move:
            self._move(now)
        times = (self._next_move, self._last_played + REST, self._last_played + HAND_BACK)
        return min((time for time in times if now < time), default=None)

    @property
    def _view(self) -> View | None:
        return self._scene.public if self._scene and isinstance(self._scene.public, View) else None

    @property
    def _at_table(self) -> Played | None:
        return self._played_as(self._view.game_id) if self._view else None

    @property
    def _playing(self) -> bool:
        return bool(self._view and self._view.phase not in BETWEEN_GAMES and self._at_table)

    @property
    def _is_stopped(self) -> bool:
        return bool(self._view and self._view.phase in ("offer", "paused") and self._is_seated)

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

    def _played_as(self, game_id: str | None) -> Played | None:
        return next((each for each in self._state.heats.values() if each.game_id == game_id), None)

    def _link(self) -> None:
        """Take a new game of the ticket's children to be the ticket's heat."""
        ticket, view, heats = self._unfinished, self._view, self._state.heats
        if ticket and view and view.game_id and _seats(view, ticket) and not self._at_table:
            heats[ticket.heat] = Played(view.game_id, heats.get(ticket.heat, Played("")).result)

    def _move(self, now: int) -> None:
        view, ticket, at_table = self._view, self._unfinished, self._at_table
        if self._reply and not self._reply.done():
            self._next_move = now + RETRY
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
        elif self._guests.keys() >= set(ticket.seats.values()):
            self._seat(ticket, now)

    def _seat(self, ticket: Ticket, now: int) -> None:
        if self._introduced != ticket.heat:
            self._introduced, self._next_move = ticket.heat, now + INTRODUCTION
            self._box.tell(Say(*introduction(ticket), self._box.receipt()))
            return
        self._state.guests |= dict.fromkeys(ticket.seats.values(), ticket.heat.split("-")[0])
        people = [self._guests[guest].person(guest) for guest in ticket.seats.values()]
        self._box.call(lambda: self._box.home.keep(*people))
        self._ask(commands.Heat(ticket.seats, ticket.throws_each, self._bots), now)

    def _drop_leavers(self, ticket: Ticket, now: int) -> None:
        for seat in ticket.left:
            if self._playing and (ticket.heat, seat) not in self._dropped:
                self._dropped.add((ticket.heat, seat))
                self._ask(commands.Drop(seat), now)

    def _ask(self, command: object, now: int) -> None:
        def answered(reply: Future[bool]) -> None:
            if isinstance(refusal := reply.exception(), Refusal):
                self._warn(_("The party is held up. {why}", why=refusal))

        self._next_move = now + RETRY
        self._reply = self._box.obey(command, kind=KIND)
        self._reply.add_done_callback(answered)

    def _in_hand(self, game_id: str) -> Saved | None:
        """A heat's pages. Only one that was carried on after a restart comes from the journal."""
        game = self._game
        return game if game and game.heading.id == game_id else self._stored(game_id)

    def _stored(self, game_id: str) -> Saved | None:
        try:
            return saved_game(self._data, game_id)
        except Refusal as refusal:
            self._warn(str(refusal))
            return None

    def _record(self, played: Played, game: Saved, *, moved_on: bool) -> None:
        try:
            result, last = result_of(game), played.result
        except Refusal as refusal:
            self._warn(str(refusal))
            return
        result = replace(
            result, over=result.over or moved_on, revision=last.revision if last else 0
        )
        if result != last and (result.over or last):
            played.result = replace(result, revision=result.revision + bool(last))


def _seats(view: View, ticket: Ticket) -> bool:
    return bool(view.guests and view.people and view.people.items() <= ticket.seats.items())


def _is_over(played: Played | None) -> bool:
    return bool(played and played.result and played.result.over)
