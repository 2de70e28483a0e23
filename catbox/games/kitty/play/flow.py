"""The running order of one game, from the first throw to the winner."""

from catbox.core.cues import Die, Hush, Notice
from catbox.core.script import Line, Script, Wait, cut_short, rest
from catbox.core.time import from_ms
from catbox.games.kitty.play.caller import Caller, Suspense
from catbox.games.kitty.play.gathering import Gathering
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.report import score_throw
from catbox.games.kitty.rules.events import Correction, Undone
from catbox.games.kitty.rules.timeline import News
from catbox.games.kitty.rules.verdicts import CalledOff, Throw
from catbox.games.kitty.text import CALLED_OFF, Speech, line

SCORES_EVERY = 3  # throws, where no change of Cat brings them round


class Flow:
    def __init__(self, live: LiveGame, state: ViewState, suspense: Suspense) -> None:
        self.caller = Caller(live, state, suspense)
        self._gathering = Gathering(live, state)
        self._live, self._state, self._context = live, state, state.context
        self._setup, self._card = live.timeline.setup, live.timeline.card
        self._speech = Speech(self._setup)
        self._gap = from_ms(self._setup.pace.gap_ms)
        self._throws_told = len(self._card.throws)
        state.seating, state.winners = self._card.seating(), ()
        self._show_scores(self._card.last_standing_throw())

    def play(self) -> Script[None]:
        """Ends once the winner is announced. A correction after that calls it again."""
        live, card = self._live, self._card
        while True:
            yield Wait(lambda: not live.timeline.busy)
            if live.news:
                yield from self._announce()
            elif card.winners:
                yield from cut_short(self._crown(), lambda: live.news)
                if not live.news:
                    return
            elif live.paused:
                yield from cut_short(self._pause(), lambda: live.news or not live.paused)
            else:
                yield from cut_short(
                    self._next_throw(), lambda: live.news or live.paused or card.winners
                )

    def _next_throw(self) -> Script[None]:
        self._put_die_away()
        yield from self._change_seats()
        yield from self._gathering.gather()
        self._state.throw = sum(self._card.standing.turns.values()) + 1
        yield from self.caller.throw()

    def _announce(self) -> Script[None]:
        """Nothing is announced until it would outlive a power cut."""
        live, state = self._live, self._state
        self._context.cue(Hush())
        live.write_page()
        news = list(live.news)
        live.news.clear()
        yield from live.writer.durable()
        if live.news:  # a correction came meanwhile, and is not durable yet
            live.news.extendleft(reversed(news))
            return
        was_in = [player for player, score in state.scores.items() if score]
        state.enter("verdict")
        state.winners = ()
        lines = [told for item in news for told in self._take_in(item)]
        for seat, player in state.seating.items():
            if player in was_in and not state.scores[player]:
                lines.append(self._speech.retires(player, seat))
        yield from cut_short(self._tell(lines), lambda: live.news)
        if any(isinstance(item, Throw) for item in news):
            self._undo_if_unheard()
        yield from cut_short(self._gathering.check_sensors(), lambda: live.news or live.paused)

    def _undo_if_unheard(self) -> None:
        """A quick bowl can end a throw before the speaker knows that its word was cut off."""
        call, number = self.caller.last_call, len(self._card.throws)
        if call and call.failed and not self._card.throws[-1].undone:
            self._context.cue(Notice(CALLED_OFF["unheard"]))
            self._live.correct(Undone(self._live.timeline.horizon, number))

    def _take_in(self, news: News) -> list[Line]:
        """Put the news on the screens, and return what to say of it."""
        if isinstance(news, CalledOff):
            if news.reason in ("paused", "corrected"):
                return []
            self._context.cue(Notice(CALLED_OFF[news.reason]))
            return [line("again")]
        if not isinstance(news, Throw):
            return self._take_in_correction(news)
        self._throws_told += 1
        self._show_scores(self._throws_told)
        self._gathering.note(self._throws_told, news)
        lines = list(self._speech.verdicts(news.verdicts[self.caller.faults_told :], news))
        by_count = self._setup.rules.format != "match" and self._throws_told % SCORES_EVERY == 0
        if not self._card.winners and (by_count or self._card.seating() != self._state.seating):
            lines.append(self._scores())
        return lines

    def _take_in_correction(self, correction: Correction) -> list[Line]:
        number = correction.throw
        self._show_scores(number)
        if isinstance(correction, Undone):
            return [Line(f"Throw {number} is undone.", ("undone",))]
        throw = self._card.throws[number - 1]
        changed = [v for v in throw.verdicts if v.player == correction.player and v.overruled]
        opening = Line(f"Throw {number} is changed.", ("overruled",))
        return [opening, *self._speech.verdicts(changed, throw)]

    def _tell(self, lines: list[Line]) -> Script[None]:
        for told in lines:
            yield from self._state.say(told)
        if lines:
            yield from rest(self._context, self._gap)

    def _change_seats(self) -> Script[None]:
        state, seating = self._state, self._card.seating()
        if seating != state.seating:
            new_seats = {player: seat for seat, player in seating.items() if state.scores[player]}
            lines = list(self._speech.changes(state.seating, new_seats))
            state.enter("gather")
            state.seating = seating
            yield from self._tell(lines)
            yield from rest(self._context, self._gap)

    def _pause(self) -> Script[None]:
        self._put_die_away()
        self._context.cue(Hush())
        self._state.enter("paused")
        yield from self._state.say(line("paused"))
        yield Wait()

    def _crown(self) -> Script[None]:
        state = self._state
        if self._card.time_is_up:
            self._live.write_page()
            yield from self._live.writer.durable()
            yield from state.say(line("time_up"))
        self._put_die_away()
        yield from state.say(self._scores())
        state.enter("over")
        state.winners = self._card.winners
        yield from state.say(self._speech.winners(state.winners, state.seating))

    def _scores(self) -> Line:
        return self._speech.scores(self._state.scores, self._state.seating)

    def _show_scores(self, throw: int | None) -> None:
        self._state.scores = self._card.standing.scores
        self._state.last = score_throw(self._card, throw, self._setup) if throw else None

    def _put_die_away(self) -> None:
        self._state.die = None
        self._context.cue(Die(None, self._context.receipt()))
