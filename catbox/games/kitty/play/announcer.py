"""Tells the table what has been judged: verdicts, corrections, changes of seat and the winner."""

from collections.abc import Mapping, Sequence

from catbox.core.cues import Hush, Notice
from catbox.core.inputs import CAT
from catbox.core.language import _, in_english
from catbox.core.lines import Line, joined
from catbox.core.saved import Past
from catbox.core.script import Script, cut_short, rest
from catbox.core.time import MS, from_ms
from catbox.games.kitty.play.feats import Feats
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.view import Question, ViewState
from catbox.games.kitty.report import VerdictScore, score_throw
from catbox.games.kitty.rules.events import Correction, Left, Overruled, Undone
from catbox.games.kitty.rules.handicap import learnt
from catbox.games.kitty.rules.settings import Handicap
from catbox.games.kitty.rules.timeline import News
from catbox.games.kitty.rules.verdicts import CalledOff, Throw
from catbox.games.kitty.speech import Speech, called_off
from catbox.games.kitty.text import CALLED_OFF, line

SCORES_EVERY = 3  # throws at a gentle pace, where no change of Cat brings them round
CHANGING_PLACES = 1200 * MS  # at a brisk pace, to hand the bowl over once it has been asked for


class Announcer:
    """Says and shows what the referee has judged, and reports it to other programs."""

    def __init__(
        self, live: LiveGame, state: ViewState, speech: Speech, pasts: Mapping[str, Past] | None
    ) -> None:
        self._live, self._state, self._speech, self._context = live, state, speech, state.context
        self._setup, self._card = live.timeline.setup, live.timeline.card
        self._pace = self._setup.pace
        self._throws_told = len(self._card.throws)
        self._asked = 0  # the last throw that the table was asked about
        self._learnt = False
        self._was_over = bool(self._card.winners)
        state.seating, state.winners = self._card.seating(), ()
        state.level = self._card.standing.level
        self._level_told = 0
        self._show_scores(self._card.last_standing_throw())
        self._feats = Feats(self._card, pasts, state, speech)

    @property
    def played(self) -> bool:
        """Whether there was more to this game than an ending left over from the last run."""
        return not self._was_over

    def opening(self, *, familiar: bool) -> Script[None]:
        """Announce the game. `familiar` players have just had one, and know their nicknames."""
        heading, state = self._live.heading, self._state
        with in_english():
            names = {p: self._speech.label(p, seat) for seat, p in state.seating.items()}
        players = [
            {"id": p, "name": names[p], "seat": seat, "bot": p in heading.bots}
            for seat, p in state.seating.items()
        ]
        self._live.report(
            "game_started",
            players=players,
            format=self._setup.rules.format,
            guests=heading.guests,
            resumed=bool(self._card.throws),
        )
        if self._card.winners:
            return self._one_by_one([])
        if self._card.solo:
            rules = [] if familiar or self._card.throws else [line("solo_rules")]
            return self._one_by_one([*rules, line("to_beat", n=state.scores[CAT])])
        new_name = self._setup.nickname(CAT) and not (familiar or self._card.throws)
        lines = [self._speech.joins(CAT)] if new_name else []
        return self._one_by_one([*lines, *self._speech.handicaps(state.playing), line("lets_play")])

    def questions(self) -> list[Question]:
        """The guesses in a throw that has just been judged, and that nobody was asked about."""
        number = len(self._card.throws)
        if number <= max(self._throws_told, self._asked) or self._live.paused:
            return []
        verdicts = self._card.throws[-1].verdicts
        return [Question("caught", number, v.player, v.seat) for v in verdicts if v.unsure]

    def ask(self, questions: Sequence[Question]) -> Script[None]:
        """Ask the table about each guess. An answer joins the news; with none, it stands."""
        live, state = self._live, self._state
        self._asked, judged = len(self._card.throws), len(live.news)

        def interrupted() -> bool:
            return len(live.news) > judged or live.paused

        for question in questions:
            state.asking = question
            yield from cut_short(self._put(question), interrupted)
            self._context.cue(Hush())
            match live.news[judged:]:
                case [Overruled(throw=question.throw, player=question.player)]:
                    settled = self._card.throws[-1]
                    live.news = [
                        settled if isinstance(n, Throw) and n.rolled == settled.rolled else n
                        for n in live.news[:judged]
                    ]
                case _:
                    break
        state.asking = None

    def news(self, news: Sequence[News], faults_told: int) -> Script[None]:
        """Show the news at once, and return the script that tells it, which may be cut short."""
        state, was_out, had_lives = self._state, self._state.out, self._state.lives
        state.winners, state.small_talk = (), []
        lines = [told for item in news for told in self._take_in(item, faults_told)]
        left = [item.player for item in news if isinstance(item, Left)]
        for seat, player in state.seating.items():
            if player in state.out and player not in (*was_out, *left):
                lines.append(self._speech.retires(player, seat))
            elif (lives := state.lives.get(player, 0)) < had_lives.get(player, 0) and lives:
                lines.append(self._speech.to(player, seat, f"lives_{lives}"))
        return self._tell([*lines, *self._feats.news()])

    def new_seats(self) -> Script[None]:
        state, seating = self._state, self._card.seating()
        if seating != state.seating:
            new_seats = {p: seat for seat, p in seating.items() if p not in state.out}
            lines = list(self._speech.changes(state.seating, new_seats))
            state.seating = seating
            yield from self._tell(lines)
            yield from rest(self._context, CHANGING_PLACES if self._pace.brisk else self._pace.gap)

    def new_level(self) -> Script[None]:
        if (level := self._card.standing.level) != self._level_told:
            self._state.level = self._level_told = level
            yield from self._state.say(line("level", n=level))

    def scores(self) -> Line:
        return self._speech.scores(self._state.scores, self._state.seating)

    def final_scores(self) -> Script[None]:
        if self._card.time_is_up:
            ran_out = self._live.timeline.time_left(self._live.now) == 0
            yield from self._state.say(line("time_up" if ran_out else "game_ends"))
        yield from self._state.say(self.scores())

    def winners(self) -> Script[None]:
        state = self._state
        state.winners = self._card.winners
        self._report("game_over")
        changes = self.learn()
        feats = self._feats.news()
        yield from state.say(self._speech.winners(state.winners, state.seating))
        self._live.crowned = True
        self._live.write_page()
        prompt = state.prompt
        yield from self._one_by_one([*feats, *changes])
        state.prompt = prompt

    def reword(self) -> None:
        state = self._state
        self._feats.show()
        if state.last:
            state.last = score_throw(self._card, state.last.number, self._setup)
        if state.winners:
            state.prompt = self._speech.winners(state.winners, state.seating).text

    def _put(self, question: Question) -> Script[None]:
        assert question.player and question.seat
        asked = self._speech.to(question.player, question.seat, "is_it_caught")
        yield from self._state.say(joined(line("cannot_tell"), asked, line("yes_or_no")))
        yield from rest(self._context, from_ms(self._pace.patience_ms))

    def learn(self) -> list[Line]:
        """Adjust the little ones' handicaps once a game is over, and return what to say of it.

        Someone whose handicap is no longer the one that they played with has been seen to already,
        before a restart or by a parent.
        """
        heading, lines = self._live.heading, list[Line]()
        if self._learnt or not self._card.winners or heading.guests or heading.bots:
            return lines
        self._learnt = True
        for seat, player in self._state.playing.items():
            was = self._context.home.family.by_id(self._setup.people.get(player))
            if not was or self._setup.handicaps.get(player) != Handicap(was.lag_ms, was.bonus):
                continue
            if (now := learnt(was, player, self._card)) != was:
                self._context.home.keep(now)
                lines += self._speech.new_handicap(player, seat, was, now)
        return lines

    def _take_in(self, news: News, faults_told: int) -> list[Line]:
        if isinstance(news, CalledOff):
            if news.reason in ("paused", "corrected"):
                return []
            self._context.cue(Notice(_(CALLED_OFF[news.reason])))
            return [called_off(news.reason)]
        if isinstance(news, Left):
            self._show_scores(self._card.last_standing_throw())
            self._report("correction", change="left", player=news.player)
            return [self._speech.to(news.player, self._state.seat_of(news.player), "has_left")]
        if isinstance(news, Throw):
            return self._take_in_throw(news, faults_told)
        return self._take_in_correction(news)

    def _take_in_throw(self, throw: Throw, faults_told: int) -> list[Line]:
        state, card = self._state, self._card
        self._throws_told += 1
        self._show_scores(self._throws_told)
        self._report("throw", throw=self._throws_told, verdicts=self._verdicts(self._throws_told))
        verdicts = throw.verdicts[faults_told:]
        if self._pace.brisk:
            state.small_talk = self._speech.small_talk(throw, state.scores, state.playing)
            return [self._speech.in_brief(verdicts, throw)]
        lines = list(self._speech.verdicts(verdicts, throw))
        by_count = (
            card.rules.format in ("classic", "timed") and not self._throws_told % SCORES_EVERY
        )
        if not card.winners and (by_count or card.seating() != state.seating):
            lines.append(self.scores())
        return lines

    def _take_in_correction(self, correction: Correction) -> list[Line]:
        number = correction.throw
        self._show_scores(number)
        change = type(correction).__struct_config__.tag
        self._report("correction", change=change, throw=number, verdicts=self._verdicts(number))
        if isinstance(correction, Undone):
            return [Line(_("Throw {number} is undone.", number=number), ("undone",))]
        if not isinstance(correction, Overruled):
            return [Line(_("Throw {number} counts again.", number=number), ("redone",))]
        throw = self._card.throws[number - 1]
        changed = [v for v in throw.verdicts if v.player == correction.player and v.overruled]
        opening = Line(_("Throw {number} is changed.", number=number), ("overruled",))
        return [opening, *self._speech.verdicts(changed, throw)]

    def _tell(self, lines: list[Line]) -> Script[None]:
        if lines and self._pace.brisk:
            yield from self._state.say(joined(*lines))
        elif lines:
            yield from self._one_by_one(lines)
            yield from rest(self._context, self._pace.gap)

    def _one_by_one(self, lines: list[Line]) -> Script[None]:
        for told in lines:
            yield from self._state.say(told)

    def _verdicts(self, throw: int) -> tuple[VerdictScore, ...]:
        with in_english():
            return score_throw(self._card, throw, self._setup).verdicts

    def _report(self, what: str, **fields: object) -> None:
        scores, winners = self._card.standing.scores, self._card.winners
        self._live.report(what, **fields, scores=scores, winners=winners)

    def _show_scores(self, throw: int | None) -> None:
        state, seating = self._state, self._state.seating
        state.show_scores(self._card)
        state.seating = seating  # until the players have been told to move
        state.last = score_throw(self._card, throw, self._setup) if throw else None
