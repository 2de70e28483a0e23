"""Before a game: mice join by being put on the mat, and the bowl or a button begins."""

from msgspec.structs import replace

from catbox.core.debounce import Mended, Move
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.game import Opening
from catbox.core.inputs import BOWL, CAT, SEATS
from catbox.core.saved import Saved
from catbox.core.script import PageWriter, Script, Wait, remark
from catbox.core.time import MS, from_ms
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.commands import SetUp
from catbox.games.kitty.rules.record import Page, heading_for, judge_again, outcome_of
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.text import Speech, line

FOUND_THERE = 200 * MS  # a bowl that is down this soon after the lobby opens was not put down


class Lobby:
    def __init__(self, state: ViewState, sensors: Sensors, setup: Setup, opening: Opening) -> None:
        self.bots = opening.bots
        self._state, self._context, self._sensors = state, state.context, sensors
        self._setup = self.showing = _for_live_play(setup)
        self._simulated = opening.simulated
        self._offered: Saved | None = None
        self._opened: int | None = None  # None while a game is being played
        self._started = False
        self._seating = False  # mice may join and leave

    def meet(self, started: bool = False) -> Script[Saved]:
        """Until a new game can begin; returns that game."""
        self._clear_the_table(None)
        self.showing, self._seating = self._setup, True
        self._seat_the_mice()
        try:
            if not (started and self._sensors.mice):
                yield from self._until_started("welcome")
        finally:
            self._seating = False
        heading = heading_for(self._context.new_id(), self._setup, self._sensors.mice, self.bots)
        return Saved(heading, [])

    def rematch(self) -> Script[None]:
        yield from self._until_started("play_again", keep_prompt=True)

    def notice(self, move: Move | Mended) -> None:
        if self._opened is None:
            return
        if move.input != BOWL and self._seating:
            self._seat_the_mice()
            if move.on:
                remark(self._context, Speech(self._setup).joins(move.input))
        elif move.input == BOWL and move.on and move.at > self._opened + FOUND_THERE:
            try:
                self.start()
            except Refusal:
                remark(self._context, line("need_a_mouse"))

    def start(self) -> None:
        if not (self._offered or self._sensors.mice):
            raise Refusal(line("need_a_mouse").text)
        self._started = True

    def turn_down(self) -> None:
        """Never offer the unfinished game again."""
        if saved := self._offered:
            timeline, self._offered = judge_again(saved), None
            writer = PageWriter(self._context, saved.heading, len(saved.pages))
            writer.write(Page((), (), timeline.upto), outcome_of(timeline, abandoned=True))

    def set_up(self, command: SetUp) -> None:
        given = {"rules": command.rules, "names": command.names, "head_starts": command.head_starts}
        setup = replace(self._setup, **{key: v for key, v in given.items() if v is not None})
        setup.check()
        for bot in command.bots or ():
            if not self._simulated:
                raise Refusal("Bots need simulated pins. Start catbox with --sim.")
            if bot not in SEATS:
                raise Refusal(f"There is no seat called {quoted(bot)}. {suggest(bot, SEATS)}")
        self._setup = _for_live_play(setup)
        self.bots = self.bots if command.bots is None else command.bots
        if self._seating:
            self.showing = self._setup
            self._seat_the_mice()

    def regroup(self) -> Script[None]:
        """Between one game and the next: wait for the same mice, and say who sits where."""
        state, speech = self._state, Speech(self._setup)
        seats = list(state.scores)
        new_seats = {seat: seat for seat in seats}
        if self._setup.rules.format != "match":  # one player was the Cat all game
            new_seats = dict(zip(seats, [seats[-1], *seats[:-1]], strict=True))
        state.winners = ()
        if self._setup.names or self._setup.rules.format != "match":
            for change in speech.changes(state.seating, new_seats):
                yield from state.say(change)
        self._move(new_seats)

        def all_back() -> bool:
            return {CAT, *self._sensors.mice} >= {*seats}

        if not all_back():
            yield from state.say(line("put_back"))
            yield Wait(all_back, self._context.now + from_ms(self._setup.pace.patience_ms))

    def _move(self, moves: dict[str, str]) -> None:
        self.bots = tuple(moves.get(seat, seat) for seat in self.bots)
        named = [each for each in self._setup.names.items() if each[1].casefold() != each[0]]
        self._setup = replace(
            self._setup,
            names={moves.get(seat, seat): name for seat, name in named},
            head_starts={moves.get(seat, seat): ms for seat, ms in self._setup.head_starts.items()},
        )

    def offer(self, saved: Saved) -> Script[Saved]:
        """Until the table agrees to carry on an unfinished game."""
        self._clear_the_table(saved.heading.id)
        timeline, state = judge_again(saved), self._state
        self._offered, self.showing = saved, timeline.setup
        opening_bots, self.bots = self.bots, saved.heading.bots if self._simulated else ()
        state.scores, state.seating = timeline.card.standing.scores, timeline.card.seating()
        try:
            yield from self._until_started("offer")
        except GeneratorExit:  # turned down
            self.bots = opening_bots
            raise
        # Whoever carries a game on will want the same players and rules for the next.
        self._offered = None
        self._setup = replace(timeline.setup, sensors=self._setup.sensors, pace=self._setup.pace)
        return saved

    def _clear_the_table(self, game_id: str | None) -> None:
        state = self._state
        state.winners, state.last, state.die, state.throw = (), None, None, 0
        state.game_id = game_id

    def _until_started(self, key: str, keep_prompt: bool = False) -> Script[None]:
        self._opened = self._context.now
        if not keep_prompt:
            self._state.prompt = line(key).text
        remark(self._context, line(key))
        try:
            yield Wait(lambda: self._started and (self._offered or self._sensors.mice))
        finally:
            self._opened, self._started = None, False

    def _seat_the_mice(self) -> None:
        players = (CAT, *self._sensors.mice)
        self._state.scores = dict.fromkeys(players, self._setup.rules.start_points)
        self._state.seating = {player: player for player in players}


def _for_live_play(setup: Setup) -> Setup:
    return replace(setup, rules=replace(setup.rules, format=setup.rules.format or "match"))
