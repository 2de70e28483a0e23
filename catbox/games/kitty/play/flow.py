"""The running order: the lobby, then throw after throw to a winner, then the next game.

This is the one place where the phase changes. The parts that it calls on each do one step.
"""

import logging
from typing import NamedTuple

from catbox.core.cues import Die, Hush
from catbox.core.game import Opening
from catbox.core.inputs import BOWL
from catbox.core.saved import Saved
from catbox.core.script import Script, Wait, cut_short
from catbox.games.kitty.play.announcer import Announcer
from catbox.games.kitty.play.caller import Caller, Suspense
from catbox.games.kitty.play.gathering import Gathering
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.lobby import Lobby
from catbox.games.kitty.play.phases import NEXT, Phase
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.text import line

log = logging.getLogger(__name__)


class Playing(NamedTuple):
    """A game in progress, and the parts that run it."""

    live: LiveGame
    caller: Caller
    gathering: Gathering
    announcer: Announcer


class Flow:
    def __init__(self, state: ViewState, sensors: Sensors, lobby: Lobby, opening: Opening) -> None:
        self.playing: Playing | None = None
        self.finished = False
        self._state, self._context = state, state.context
        self._sensors, self._lobby, self._opening = sensors, lobby, opening
        self._phase: Phase = "lobby"
        self._games = 0

    @property
    def phase(self) -> Phase:
        """A pause shows at once, though a verdict that is being told is told to its end."""
        paused = self.playing and self.playing.live.paused and self._phase != "over"
        return "paused" if paused else self._phase

    def games(self, unfinished: Saved | None = None) -> Script[None]:
        self._enter("offer" if unfinished else "lobby")
        saved = yield from (self._lobby.offer(unfinished) if unfinished else self._lobby.meet())
        while True:
            yield from self._game(saved)
            if self._opening.once:
                self.finished = True
                return
            self.put_away()
            self._enter("gather")
            yield from self._lobby.regroup()
            self._enter("lobby")
            saved = yield from self._lobby.meet(started=True)

    def put_away(self, *, abandoned: bool = False) -> None:
        if self.playing:
            self.playing.live.put_away(abandoned=abandoned)
            self._sensors.take_back(self._context.levels)
        self.playing = None

    def put_die_away(self) -> None:
        self._state.die = None
        self._context.cue(Die(None, self._context.receipt()))

    def _enter(self, phase: Phase) -> None:
        if phase != self._phase and phase not in NEXT[self._phase]:
            log.error("The phase %s is not meant to follow %s.", phase, self._phase)
        self._phase = phase
        self._state.clear()

    def _game(self, saved: Saved) -> Script[None]:
        game = self.playing = self._open(saved)
        self._context.cue(Hush())
        self._enter("gather")
        yield from self._state.say(line("lets_play"))
        yield from self._throws(game)
        while not self._opening.once:
            yield from cut_short(self._lobby.rematch(), lambda: game.live.news)
            if not game.live.news:
                return
            yield from self._throws(game)

    def _open(self, saved: Saved) -> Playing:
        state, sensors = self._state, self._sensors
        live = LiveGame(self._context, saved, sensors.upto)
        sensors.lend(live)
        self._games += 1
        state.game_id = saved.heading.id
        seed = f"{self._opening.seed}/{self._games}/{len(saved.pages)}"
        caller = Caller(live, state, Suspense(live.timeline.setup.pace, seed))
        return Playing(live, caller, Gathering(live, state, sensors), Announcer(live, state))

    def _throws(self, game: Playing) -> Script[None]:
        """Ends once the winner is announced. A correction after that calls it again."""
        live, card = game.live, game.live.timeline.card
        while True:
            yield Wait(lambda: not live.timeline.busy)
            if live.news:
                yield from self._announce(game)
            elif card.winners:
                yield from cut_short(self._crown(game), lambda: live.news)
                if not live.news:
                    return
            elif live.paused:
                yield from cut_short(self._pause(), lambda: live.news or not live.paused)
            else:
                yield from cut_short(
                    self._throw(game), lambda: live.news or live.paused or card.winners
                )

    def _throw(self, game: Playing) -> Script[None]:
        """Once the die is shown this never ends by itself: the throw's news cuts it short."""
        self.put_die_away()
        self._enter("gather")
        yield from game.announcer.new_seats()
        yield from game.gathering.gather()
        self._state.throw = sum(game.live.timeline.card.standing.turns.values()) + 1
        self._enter("roll")
        yield from game.caller.tumble()
        if not self._sensors[BOWL].on:
            self._enter("call")
            yield from game.caller.call()

    def _announce(self, game: Playing) -> Script[None]:
        """Nothing is announced until it would outlive a power cut."""
        live = game.live
        self._context.cue(Hush())
        waiting = len(live.news)
        yield from live.save()
        if len(live.news) > waiting:  # a correction came meanwhile, and is not durable yet
            return
        news, live.news = live.news, []
        self._enter("verdict")
        yield from cut_short(game.announcer.news(news, game.caller.faults_told), lambda: live.news)
        yield from cut_short(self._check_sensors(game), lambda: live.news or live.paused)

    def _check_sensors(self, game: Playing) -> Script[None]:
        for sensor in game.gathering.silent_sensors():
            self._enter("check")
            yield from game.gathering.check(sensor)

    def _pause(self) -> Script[None]:
        self.put_die_away()
        self._context.cue(Hush())
        self._enter("paused")
        yield from self._state.say(line("paused"))
        yield Wait()

    def _crown(self, game: Playing) -> Script[None]:
        if game.live.timeline.card.time_is_up:
            game.live.write_page()
            yield from game.live.save()
        self.put_die_away()
        yield from game.announcer.final_scores()
        self._enter("over")
        yield from game.announcer.winners()
