"""Between games: mice join by being put on the mat, and the bowl or a button begins."""

from collections.abc import Callable

from catbox.core.debounce import Mended, Move
from catbox.core.errors import Refusal
from catbox.core.game import Opening
from catbox.core.inputs import BOWL, CAT
from catbox.core.lines import Line
from catbox.core.offer import Offer
from catbox.core.saved import Saved
from catbox.core.script import Script, Wait, remark
from catbox.core.time import MS, SECOND, from_ms
from catbox.games.kitty.play.next_game import NextGame
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.record import as_announced, closing_page, heading_for
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.speech import Speech
from catbox.games.kitty.text import LINES, line

FOUND_THERE = 200 * MS  # a bowl that is down this soon after the lobby opens was not put down
TRYING_SENSORS = 10 * SECOND


class Lobby:
    """Seats the mice as they arrive, offers an unfinished game, and waits for the start."""

    def __init__(
        self, state: ViewState, sensors: Sensors, next_game: NextGame, opening: Opening
    ) -> None:
        self.offer: Offer | None = None
        self.wants_lesson = opening.lesson
        self.newcomer = opening.newcomer
        self._state, self._context, self._sensors = state, state.context, sensors
        self._next = next_game
        self._virtual = opening.simulated
        self._bowl_from: int | None = None  # when a landing begins a game; None during one
        self._trying_until = 0
        self._invitation: Callable[[], Line] = self._greeting
        self._started = False
        self._booked: list[str] = []  # the mice of a game that is to begin without waiting for them
        self._seating = False  # mice may join and leave

    @property
    def mice(self) -> list[str]:
        table = self._next.table
        on_the_mat = [s for s in self._sensors.mice if not table.guests or s in table.people]
        return self._booked or on_the_mat

    def meet(self, started: bool = False) -> Script[Saved]:
        """Wait until a new game can begin, and return that game."""
        self._clear_the_table(None)
        self._seating = True
        self.seat_the_mice()
        try:
            if not ((started or self._booked) and self.mice):
                yield from self._until_started(self._greeting, lambda: self.mice)
        finally:
            self._seating = False
        table, mice = self._next.table, self.mice
        self.newcomer, self._booked = False, []
        game_id, setup = self._context.new_id(), self._next.setup()
        return Saved(heading_for(game_id, setup, mice, table.bots, guests=table.guests), [])

    def carry_on(self, saved: Saved) -> Script[Saved]:
        """Offer an unfinished game, and wait until the table agrees to carry it on."""
        self._clear_the_table(saved.heading.id)
        offer = self.offer = Offer(self._context, saved)
        self._state.show_scores(as_announced(saved))
        yield from self._until_started(lambda: self._worded("offer"), lambda: True)
        self.offer = None
        self._next.adopt(offer.heading)
        return offer.saved

    def turn_down(self) -> None:
        if offer := self.offer:
            self.offer = None
            offer.turn_down(*closing_page(offer.saved))

    def book(self, mice: list[str]) -> None:
        self._booked = mice

    def rematch(self) -> Script[None]:
        prompt = self._state.prompt  # who won stays on the screens
        yield from self._until_started(
            lambda: self._worded("play_again"), lambda: self.mice, prompt
        )

    def regroup(self, played: Setup) -> Script[None]:
        """Between one game and the next: wait for the same mice, and say who sits where."""
        state, seats = self._state, list(self._state.scores)
        new_seats = {seat: seat for seat in seats}
        if played.rules.format != "match":  # one player was the Cat all game
            new_seats = dict(zip(seats, [seats[-1], *seats[:-1]], strict=True))
        state.winners = ()
        if played.names or played.rules.nicknames or played.rules.format != "match":
            for change in self._speech(played).changes(state.seating, new_seats):
                yield from state.say(change)
        self._next.move(new_seats)

        def all_back() -> bool:
            return {CAT, *self.mice} >= {*seats}

        if not all_back():
            yield from state.say(line("put_back"))
            yield Wait(all_back, self._context.now + from_ms(played.pace.patience_ms))

    def invite(self, prompt: str = "") -> None:
        invitation = self._invitation()
        self._state.prompt = prompt or invitation.text
        remark(self._context, invitation)

    def notice(self, move: Move | Mended) -> None:
        if self._bowl_from is None:
            return
        if move.input != BOWL and self._seating:
            self.seat_the_mice()
            if move.input in self.mice:
                remark(self._context, self._speech().joins(move.input))
        elif move.input == BOWL and move.on and move.at > max(self._bowl_from, self._trying_until):
            self._bowl_lands()

    def start(self) -> None:
        if not (self.offer or self.mice):
            raise Refusal(LINES["need_a_mouse"])
        self._started = self._bowl_from is not None

    def try_sensors(self) -> None:
        self._trying_until = self._context.now + TRYING_SENSORS

    def seat_the_mice(self) -> None:
        if self._seating:
            state, players = self._state, (CAT, *self.mice)
            state.scores = dict.fromkeys(players, self._next.table.rules.start_points)
            state.seating, state.out = {player: player for player in players}, ()

    def _bowl_lands(self) -> None:
        invited = self._next.people if self._next.table.guests and self._seating else {}
        if missing := [seat for seat in invited if seat not in (CAT, *self.mice)]:
            remark(self._context, self._speech().seats(missing))
        elif self.offer or self.mice:
            self._started = True
        else:
            remark(self._context, line("need_a_mouse"))

    def _greeting(self) -> Line:
        if self._next.table.guests:
            return self._speech().seats(list(self._next.people))
        if self.newcomer and not (self._virtual or self.wants_lesson):
            return line("welcome", "new_here")
        return self._worded("welcome")

    def _worded(self, key: str) -> Line:
        return line(f"{key}_virtual" if self._virtual else key)

    def _speech(self, setup: Setup | None = None) -> Speech:
        return Speech(setup or self._next.setup(), self._context)

    def _clear_the_table(self, game_id: str | None) -> None:
        state = self._state
        state.winners, state.last, state.die, state.throw = (), None, None, 0
        state.game_id = game_id

    def _until_started(
        self, invitation: Callable[[], Line], can_start: Callable[[], object], prompt: str = ""
    ) -> Script[None]:
        self._bowl_from = self._context.now + FOUND_THERE
        self._invitation = invitation
        self.invite(prompt)
        try:
            yield Wait(lambda: self._started and can_start())
        finally:
            self._bowl_from, self._started = None, False
