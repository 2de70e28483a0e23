"""The running order of one game, from the first throw to the winner."""

from catbox.core.cues import Die, Hush, Notice
from catbox.core.time import from_ms
from catbox.games.kitty.caller import Caller
from catbox.games.kitty.events import Correction, Undone
from catbox.games.kitty.judge import News
from catbox.games.kitty.scoring import score_throw
from catbox.games.kitty.sentences import CALLED_OFF
from catbox.games.kitty.show import Show
from catbox.games.kitty.sitting import Sitting
from catbox.games.kitty.speech import Speech, line
from catbox.games.kitty.steward import Steward
from catbox.games.kitty.suspense import Suspense
from catbox.games.kitty.verdicts import CalledOff, Throw
from catbox.games.script import Line, Script, Wait, cut_short, rest

SCORES_EVERY = 3  # throws, where no change of Cat brings them round


class Director:
    def __init__(self, sitting: Sitting, show: Show, suspense: Suspense) -> None:
        self.caller = Caller(sitting, show, suspense)
        self._steward = Steward(sitting, show)
        self._sitting, self._show, self._stage = sitting, show, show.stage
        self._setup, self._card = sitting.judge.setup, sitting.judge.card
        self._speech = Speech(self._setup)
        self._gap = from_ms(self._setup.pace.gap_ms)
        self._throws_told = len(self._card.throws)
        show.seating, show.winners = self._card.seating(), ()
        self._show_scores(self._card.last_standing_throw())

    def play(self) -> Script[None]:
        """Ends once the winner is announced. A correction after that calls it again."""
        sitting, card = self._sitting, self._card
        while True:
            yield Wait(lambda: not sitting.judge.busy)
            if sitting.news:
                yield from self._announce()
            elif card.winners:
                yield from cut_short(self._crown(), lambda: sitting.news)
                if not sitting.news:
                    return
            elif sitting.paused:
                yield from cut_short(self._pause(), lambda: sitting.news or not sitting.paused)
            else:
                yield from cut_short(
                    self._next_throw(), lambda: sitting.news or sitting.paused or card.winners
                )

    def _next_throw(self) -> Script[None]:
        self._put_die_away()
        yield from self._change_seats()
        yield from self._steward.gather()
        self._show.throw = sum(self._card.standing.turns.values()) + 1
        yield from self.caller.throw()

    def _announce(self) -> Script[None]:
        """Nothing is announced until it would outlive a power cut."""
        sitting, show = self._sitting, self._show
        self._stage.cue(Hush())
        sitting.write_page()
        news = list(sitting.news)
        sitting.news.clear()
        yield from sitting.diary.durable()
        if sitting.news:  # a correction came meanwhile, and is not durable yet
            sitting.news.extendleft(reversed(news))
            return
        was_in = [player for player, score in show.scores.items() if score]
        show.enter("verdict")
        show.winners = ()
        lines = [told for item in news for told in self._take_in(item)]
        for seat, player in show.seating.items():
            if player in was_in and not show.scores[player]:
                lines.append(self._speech.retires(player, seat))
        yield from cut_short(self._tell(lines), lambda: sitting.news)
        if any(isinstance(item, Throw) for item in news):
            self._undo_if_unheard()
        yield from cut_short(self._steward.check_sensors(), lambda: sitting.news or sitting.paused)

    def _undo_if_unheard(self) -> None:
        """A quick bowl can end a throw before the speaker knows that its word was cut off."""
        call, number = self.caller.last_call, len(self._card.throws)
        if call and call.failed and not self._card.throws[-1].undone:
            self._stage.cue(Notice(CALLED_OFF["unheard"]))
            self._sitting.correct(Undone(self._sitting.judge.horizon, number))

    def _take_in(self, news: News) -> list[Line]:
        """Put the news on the screens, and return what to say of it."""
        if isinstance(news, CalledOff):
            if news.reason in ("paused", "corrected"):
                return []
            self._stage.cue(Notice(CALLED_OFF[news.reason]))
            return [line("again")]
        if not isinstance(news, Throw):
            return self._take_in_correction(news)
        self._throws_told += 1
        self._show_scores(self._throws_told)
        self._steward.note(self._throws_told, news)
        lines = list(self._speech.verdicts(news.verdicts[self.caller.faults_told :], news))
        by_count = self._setup.rules.format != "match" and self._throws_told % SCORES_EVERY == 0
        if not self._card.winners and (by_count or self._card.seating() != self._show.seating):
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
            yield from self._show.say(told)
        if lines:
            yield from rest(self._stage, self._gap)

    def _change_seats(self) -> Script[None]:
        show, seating = self._show, self._card.seating()
        if seating != show.seating:
            new_seats = {player: seat for seat, player in seating.items() if show.scores[player]}
            lines = list(self._speech.changes(show.seating, new_seats))
            show.enter("gather")
            show.seating = seating
            yield from self._tell(lines)
            yield from rest(self._stage, self._gap)

    def _pause(self) -> Script[None]:
        self._put_die_away()
        self._stage.cue(Hush())
        self._show.enter("paused")
        yield from self._show.say(line("paused"))
        yield Wait()

    def _crown(self) -> Script[None]:
        show = self._show
        if self._card.time_is_up:
            self._sitting.write_page()
            yield from self._sitting.diary.durable()
            yield from show.say(line("time_up"))
        self._put_die_away()
        yield from show.say(self._scores())
        show.enter("over")
        show.winners = self._card.winners
        yield from show.say(self._speech.winners(show.winners, show.seating))

    def _scores(self) -> Line:
        return self._speech.scores(self._show.scores, self._show.seating)

    def _show_scores(self, throw: int | None) -> None:
        self._show.scores = self._card.standing.scores
        self._show.last = score_throw(self._card, throw, self._setup) if throw else None

    def _put_die_away(self) -> None:
        self._show.die = None
        self._stage.cue(Die(None, self._stage.receipt()))
