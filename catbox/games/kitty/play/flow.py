"""The running order: the lobby, then throw after throw to a winner, then the next game.

This is the one place where the phase changes. The parts that it calls on each do one step.
"""

import logging
from typing import NamedTuple

from catbox.core.cues import Die, Hush, Learn
from catbox.core.errors import Refusal
from catbox.core.game import Opening
from catbox.core.inputs import BOWL
from catbox.core.language import N_
from catbox.core.saved import Heading, Saved
from catbox.core.script import Script, Wait, cut_short
from catbox.games.kitty.play import lesson, solo
from catbox.games.kitty.play.announcer import Announcer
from catbox.games.kitty.play.caller import Caller, Suspense
from catbox.games.kitty.play.gathering import Gathering
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.lobby import Lobby
from catbox.games.kitty.play.next_game import NextGame
from catbox.games.kitty.play.phases import NEXT, Phase
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import Question, ViewState
from catbox.games.kitty.rules.events import Overruled
from catbox.games.kitty.rules.record import as_announced, mice_of, setup_of
from catbox.games.kitty.rules.verdicts import Ruling
from catbox.games.kitty.speech import Speech
from catbox.games.kitty.text import line

log = logging.getLogger(__name__)


class Playing(NamedTuple):
    """A game in progress, and the parts that run it."""

    live: LiveGame
    caller: Caller
    gathering: Gathering
    announcer: Announcer


class Flow:
    """The script that runs one game after another, and owns the phase."""

    def __init__(
        self,
        state: ViewState,
        sensors: Sensors,
        lobby: Lobby,
        next_game: NextGame,
        opening: Opening,
    ) -> None:
        self.playing: Playing | None = None
        self.finished = False
        self.play_again = False  # may be asked for while the winner is still being announced
        self._state, self._context, self._sensors = state, state.context, sensors
        self._lobby, self._next, self._opening = lobby, next_game, opening
        self._phase: Phase = "lobby"
        self._games = 0
        self._wants_solo = False  # the next game, whatever format the table has chosen

    @property
    def phase(self) -> Phase:
        """The phase to show. A pause shows at once, though a verdict is told to its end."""
        paused = self.playing and self.playing.live.paused and self._phase != "over"
        return "paused" if paused else self._phase

    @property
    def at_rest(self) -> bool:
        """Whether something else may be said without talking over the game."""
        return self._phase in ("lobby", "offer", "paused", "over")

    def games(self, unfinished: Saved | None = None) -> Script[None]:
        if unfinished and as_announced(unfinished).winners:  # only its ending was cut off
            saved = unfinished
            self._next.adopt(saved.heading)
        elif unfinished:
            self._enter("offer")
            saved = yield from self._lobby.carry_on(unfinished)
        else:
            saved = yield from self._meet()
        again = False
        while True:
            game = yield from self._game(saved, familiar=again)
            was_solo = game.live.timeline.card.solo
            if self._wants_solo:
                self.put_away(abandoned=True)
                saved, again = self._solo_game(game.live.heading), was_solo
                continue
            if self._opening.once and game.announcer.played:
                self.finished = True
                return
            self.put_away()
            again = not (saved.heading.guests or self._next.table.guests)
            if again and not was_solo:
                self._enter("gather")
                yield from self._lobby.regroup(game.live.timeline.setup)
            saved = yield from self._meet(started=again)

    def answer(self, yes: bool) -> None:
        if not (self.playing and (asked := self._state.asking)):
            raise Refusal(N_("That question has been answered already."))
        if asked.throw and asked.player:
            live = self.playing.live
            ruling: Ruling = "captured" if yes else "escaped"
            live.correct(Overruled(live.timeline.horizon, asked.throw, asked.player, ruling))
        else:
            self._state.answer = yes

    def put_away(self, *, abandoned: bool = False) -> None:
        if self.playing:
            self.playing.announcer.learn()
            self.playing.live.put_away(abandoned=abandoned)
            self._sensors.take_back(self._context.levels)
        self.playing = None

    def put_die_away(self) -> None:
        self._state.die, self._state.pounced = None, False
        self._context.cue(Die(None, self._context.receipt()))

    def _enter(self, phase: Phase) -> None:
        if phase != self._phase and phase not in NEXT[self._phase]:
            log.error("The phase %s is not meant to follow %s.", phase, self._phase)
        self._phase, self.play_again = phase, False
        self._state.clear()

    def _meet(self, *, started: bool = False) -> Script[Saved]:
        while True:
            self._enter("lobby")
            saved = yield from self._lobby.meet(started)
            if not self._lobby.wants_lesson:
                is_solo = setup_of(saved.heading).rules.format == "solo"
                return self._solo_game(saved.heading) if is_solo else saved
            self._lobby.wants_lesson = started = False
            yield from self._lesson(lesson.practice_for(saved))

    def _solo_game(self, like: Heading) -> Saved:
        game_id = self._context.new_id()
        pasts = self._opening.pasts(game_id) or {}
        return solo.game_like(like, game_id, pasts, self._next.setup().rules.to_beat)

    def _lesson(self, practice: Saved) -> Script[None]:
        planned = lesson.Planned(practice)
        live = LiveGame(self._context, practice, self._sensors.upto, practice=True)
        game = self._open(live, planned)
        self._context.cue(Hush())
        self._enter("gather")
        if not self._opening.simulated:  # a virtual mat has nothing to hold or lift
            yield from self._state.say(line("lesson_hold"))
        for step in lesson.STEPS:
            planned.plan(step)
            self._enter("gather")
            yield from self._state.say(line(step.explanation))
            if step is lesson.STEPS[0] and not self._opening.simulated:
                yield from self._state.say(line("lesson_down"))
            while not game.live.news:
                yield from cut_short(self._throw(game), lambda: game.live.news)
            yield Wait(lambda: not game.live.timeline.busy)
            yield from self._announce(game)
            if lesson.lifted_too_soon(game.live.timeline) and not self._opening.simulated:
                yield from self._state.say(line("lesson_down"))
        self.put_die_away()
        yield from self._state.say(line("lesson_end"))
        self.put_away()

    def _game(self, saved: Saved, *, familiar: bool) -> Script[Playing]:
        self._games += 1
        seed = f"{self._opening.seed}/{self._games}/{len(saved.pages)}"
        live = LiveGame(self._context, saved, self._sensors.upto)
        card, self._wants_solo = live.timeline.card, False
        suspense = solo.Clockwork(card, seed) if card.solo else Suspense(card.setup.pace, seed)
        game = self._open(live, suspense, seed)
        heat = self._next.table
        self._context.cue(Hush())
        self._enter("gather")
        yield from cut_short(game.announcer.opening(familiar=familiar), lambda: game.live.news)
        yield from self._throws(game)
        while not (self._opening.once or self._wants_solo):
            if saved.heading.guests:  # no rematch: the party sends the next heat
                yield Wait(lambda: game.live.news or self._next.table is not heat)
            else:
                yield from cut_short(self._rematch(game), lambda: game.live.news or self.play_again)
            if not game.live.news:
                self._wants_solo |= card.solo and self.play_again
                break
            yield from self._throws(game)
        return game

    def _rematch(self, game: Playing) -> Script[None]:
        """Wait for another game. After a solo one, the bowl begins the usual game for a Cat."""
        if game.live.timeline.card.solo and not self._opening.simulated:
            mice, prompt = mice_of(game.live.heading), self._state.prompt
            again = yield from solo.invite(self._state, self._sensors, line("solo_again"), mice)
            self._state.prompt, self._wants_solo = prompt, bool(again)
            if again is not None:
                return
        yield from self._lobby.rematch()

    def _open(self, live: LiveGame, suspense: Suspense, seed: str = "") -> Playing:
        state, sensors, heading = self._state, self._sensors, live.heading
        sensors.lend(live)
        state.game_id, state.to_tell = None if live.practice else heading.id, []
        remembered = heading.people and not (live.practice or heading.guests)
        pasts = self._opening.pasts(heading.id) if remembered else None
        speech = Speech(live.timeline.setup, self._context, seed)
        self.playing = Playing(
            live,
            Caller(live, state, speech, suspense),
            Gathering(live, state, speech, sensors),
            Announcer(live, state, speech, pasts),
        )
        return self.playing

    def _throws(self, game: Playing) -> Script[None]:
        """Play throws until the winner is announced. A correction after that calls it again."""
        live, card = game.live, game.live.timeline.card
        may_offer = not card.throws
        while not self._wants_solo:
            yield Wait(lambda: not live.timeline.busy)
            if live.news:
                yield from self._announce(game)
            elif card.winners:
                yield from cut_short(self._crown(game), lambda: live.news)
                if not live.news:
                    return
            elif live.paused:
                yield from cut_short(
                    self._pause(), lambda: live.news or not live.paused or card.winners
                )
            elif may_offer and solo.nobody_has_the_bowl(live):
                may_offer = False
                yield from cut_short(self._offer_solo(game), lambda: live.news or live.paused)
            else:
                yield from cut_short(
                    self._throw(game), lambda: live.news or live.paused or card.winners
                )

    def _offer_solo(self, game: Playing) -> Script[None]:
        state = self._state
        self.put_die_away()
        self._enter("gather")
        yield from game.gathering.gather()
        self._enter("ask")
        state.asking = Question("solo")

        def invite() -> Script[None]:
            mice = mice_of(game.live.heading)
            state.answer = yield from solo.invite(state, self._sensors, line("solo_offer"), mice)

        yield from cut_short(invite(), lambda: state.answer is not None)
        self._context.cue(Hush())
        self._wants_solo = bool(state.answer)

    def _throw(self, game: Playing) -> Script[None]:
        """Play one throw. Once the die is shown, it ends only when the news cuts it short."""
        self.put_die_away()
        self._enter("gather")
        yield from game.announcer.new_seats()
        yield from game.announcer.new_level()
        yield from game.gathering.gather()
        self._state.throw = sum(game.live.timeline.card.standing.turns.values()) + 1
        self._enter("roll")
        try:
            yield from game.caller.tumble()
            if game.live.timeline.card.solo or not self._sensors[BOWL].on:
                self._enter("call")
                yield from game.caller.call()
        finally:
            game.caller.fall_silent()

    def _announce(self, game: Playing) -> Script[None]:
        """Tell the news, but only once it would outlive a power cut."""
        live = game.live
        self._context.cue(Hush())
        if not live.practice:
            yield from self._ask(game)
        waiting = len(live.news)
        yield from live.save()
        if len(live.news) > waiting:  # a correction came meanwhile, and is not durable yet
            return
        news, live.news = live.news, []
        self._enter("verdict")
        if live.timeline.setup.rules.caller == "voice":
            self._teach_the_listener(live)
        yield from cut_short(game.announcer.news(news, game.caller.faults_told), lambda: live.news)
        if not live.practice:
            yield from cut_short(self._check_sensors(game), lambda: live.news or live.paused)

    def _teach_the_listener(self, live: LiveGame) -> None:
        from catbox.games.kitty.rules.voice_referee import witnessed_one

        throws = live.timeline.card.throws
        one = witnessed_one(throws[-1]) if throws else None
        self._context.cue(Learn(None if one is None else one + live.origin))

    def _ask(self, game: Playing) -> Script[None]:
        """Where the referee could not tell, the table says, before the verdict is announced."""
        if questions := game.announcer.questions():
            yield from game.live.save()
            self._enter("ask")
            yield from game.announcer.ask(questions)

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
