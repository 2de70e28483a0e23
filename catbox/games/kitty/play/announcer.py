"""Tells the table what has been judged: verdicts, corrections, changes of seat and the winner."""

from collections.abc import Sequence

from catbox.core.cues import Notice
from catbox.core.script import Line, Script, rest
from catbox.core.time import from_ms
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.report import score_throw
from catbox.games.kitty.rules.events import Correction, Undone
from catbox.games.kitty.rules.timeline import News
from catbox.games.kitty.rules.verdicts import CalledOff, Throw
from catbox.games.kitty.text import CALLED_OFF, Speech, line

SCORES_EVERY = 3  # throws, where no change of Cat brings them round


class Announcer:
    def __init__(self, live: LiveGame, state: ViewState) -> None:
        self._live, self._state, self._context = live, state, state.context
        self._setup, self._card = live.timeline.setup, live.timeline.card
        self._speech = Speech(self._setup)
        self._gap = from_ms(self._setup.pace.gap_ms)
        self._throws_told = len(self._card.throws)
        state.seating, state.winners = self._card.seating(), ()
        self._show_scores(self._card.last_standing_throw())

    def news(self, news: Sequence[News], faults_told: int) -> Script[None]:
        """The screens have it at once, even if the telling is cut short before it begins."""
        state = self._state
        was_in = [player for player, score in state.scores.items() if score]
        state.winners = ()
        lines = [told for item in news for told in self._take_in(item, faults_told)]
        for seat, player in state.seating.items():
            if player in was_in and not state.scores[player]:
                lines.append(self._speech.retires(player, seat))
        return self._tell(lines)

    def new_seats(self) -> Script[None]:
        state, seating = self._state, self._card.seating()
        if seating != state.seating:
            new_seats = {player: seat for seat, player in seating.items() if state.scores[player]}
            lines = list(self._speech.changes(state.seating, new_seats))
            state.seating = seating
            yield from self._tell(lines)
            yield from rest(self._context, self._gap)

    def final_scores(self) -> Script[None]:
        if self._card.time_is_up:
            yield from self._state.say(line("time_up"))
        yield from self._state.say(self._scores())

    def winners(self) -> Script[None]:
        state = self._state
        state.winners = self._card.winners
        yield from state.say(self._speech.winners(state.winners, state.seating))

    def _take_in(self, news: News, faults_told: int) -> list[Line]:
        if isinstance(news, CalledOff):
            if news.reason in ("paused", "corrected"):
                return []
            self._context.cue(Notice(CALLED_OFF[news.reason]))
            return [line("again")]
        if not isinstance(news, Throw):
            return self._take_in_correction(news)
        self._throws_told += 1
        self._show_scores(self._throws_told)
        lines = list(self._speech.verdicts(news.verdicts[faults_told:], news))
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

    def _scores(self) -> Line:
        return self._speech.scores(self._state.scores, self._state.seating)

    def _show_scores(self, throw: int | None) -> None:
        self._state.scores = self._card.standing.scores
        self._state.last = score_throw(self._card, throw, self._setup) if throw else None
