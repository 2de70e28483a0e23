"""Cats Chase Mice on a box: the lobby, one match after another, and what people ask for."""

import logging
from hashlib import sha256

from msgspec import MsgspecError

from catbox.core.cues import Hush, Notice
from catbox.core.errors import Refusal
from catbox.core.game import Context, Game, Opening
from catbox.core.language import _
from catbox.core.lines import Line
from catbox.core.saved import Saved
from catbox.core.script import Runner, Script, remark, rest
from catbox.core.time import SECOND
from catbox.games.cards.play import commands as c
from catbox.games.cards.play.flow import Flow
from catbox.games.cards.play.live_game import LiveGame
from catbox.games.cards.play.lobby import Lobby, check_table
from catbox.games.cards.play.screens import Screens
from catbox.games.cards.play.view import Phase, ViewState
from catbox.games.cards.rules import record as r
from catbox.games.cards.rules.settings import CardSettings, Colour
from catbox.games.cards.text import line, total

FIRST_RETRY, LAST_RETRY = 2 * SECOND, 60 * SECOND  # after a bug

log = logging.getLogger(__name__)


class CardsHost(Game):
    def __init__(self, context: Context, settings: CardSettings, opening: Opening) -> None:
        self._context, self._opening = context, opening
        self._state, self._lobby = ViewState(context), Lobby(context, settings, opening)
        self._screens = Screens(self._state, self._lobby)
        self._runner = Runner(context)
        self._live: LiveGame | None = None
        self._matches = 0
        if not (opening.unfinished and self._offer(opening.unfinished)):
            self._meet()

    def step(self) -> int | None:
        due = self._runner.step()
        self._screens.draw(self._live)
        return due

    def close(self) -> None:
        self._runner.start(None)

    def renamed(self, old: str, new: str) -> None:
        self._lobby.renamed(old, new)
        if self._live and new:  # a match, like its record, keeps the name of someone removed
            self._live.renamed(old, new)
            self._state.names = self._live.names

    def reword(self) -> None:
        self._state.reword()

    def press(self, button: str, held: bool) -> None:
        if button == "start":
            self.obey(c.Start())
        elif button == "undo":
            self.obey(c.Leave() if self._state.phase == "offer" else c.Undo())

    def obey(self, command: c.Command, player: str | None = None) -> None:
        match command:
            case c.SetUp() | c.Sit() | c.Rise():
                if self._live and self._state.phase != "over":
                    raise Refusal(_("A match is under way. Finish it or leave it first."))
                self._lobby.obey(command)
                if self._live:
                    self._meet()
            case c.Start(phase):
                self._expect(phase)
                self._start()
            case c.Leave(phase):
                self._expect(phase)
                if self._live and not self._live.match.winners:
                    self._live.write(r.Scrapped(), abandoned=True)
                self._meet()
            case c.Scrap():
                if self._playing().match.dealt().step == "over":
                    raise Refusal(_("The cards are face up already, so this round counts."))
                self._start_again(r.Scrapped())
            case c.Undo():
                self._start_again(r.Struck())
            case c.Hand():
                self._hand(command)
            case c.Answer():
                self._answer(command.total, player)
            case c.Look():
                self._playing().look(self._seated(player))
            case c.Hide():
                self._playing().hide(self._seated(player))
            case _:
                self._playing().move(self._seated(player), command)

    def _expect(self, phase: Phase | None) -> None:
        if phase not in (None, self._state.phase):
            raise Refusal(_("Someone else was quicker. Look at the table again."))

    def _meet(self) -> None:
        self._live = None
        self._runner.start(None)
        self._state.enter("lobby")
        self._greet("cards_welcome")

    def _offer(self, saved: Saved) -> bool:
        try:
            live = self._live = LiveGame(self._context, saved)
        except (MsgspecError, Refusal):
            self._context.cue(
                Notice(_("The unfinished card game cannot be read. Start a new one."))
            )
            return False
        state, match = self._state, live.match
        state.names, state.round = live.names, len(match.results) + 1
        state.show_scores(match)
        state.enter("offer")
        self._greet("cards_offer")
        return True

    def _greet(self, key: str) -> None:
        self._state.show(lambda: line(key).text)
        self._context.cue(Hush())
        remark(self._context, line(key))

    def _start(self) -> None:
        phase = self._state.phase
        if phase == "between" or self._state.sum:
            self._state.started = True
        elif phase == "offer" and self._live:
            self._lobby.adopt(self._live.match.rules, self._live.names)
            self._live.happenings.started(resumed=True)
            self._deal(self._live)
        elif phase in ("lobby", "over"):
            check_table(self._lobby.rules)
            heading = r.heading_for(self._context.new_id(), self._lobby.rules, self._lobby.names)
            live = LiveGame(self._context, Saved(heading, []))
            self._matches += 1
            # Hashed, so that the record of one match tells nothing of the next.
            seed = sha256(f"cards {self._opening.seed} {self._matches}".encode()).hexdigest()
            live.write(r.Seeded(seed))
            self._deal(live)
        else:
            raise Refusal(_("A round is under way. Play it out first."))

    def _hand(self, hand: c.Hand) -> None:
        live = self._playing()
        match, number = live.match, hand.round
        entered = match.hands_of(number).get(hand.colour) if number else None
        if number is None or (not entered and match.is_open and number == len(match.results) + 1):
            live.write(r.Entered(hand.colour, hand.cards))
        elif entered != hand.cards:
            mended = r.Mended(number, hand.colour, hand.cards)
            self._start_again(mended, total(hand.colour, hand.cards, self._state))

    def _start_again(self, entry: r.Entry, news: Line | None = None) -> None:
        live = self._playing()
        live.write(entry)
        self._context.cue(Hush())
        if news:
            remark(self._context, news)
        self._run(live)

    def _deal(self, live: LiveGame) -> None:
        self._live, self._state.names = live, live.names
        live.start_clock()
        self._run(live)

    def _run(self, live: LiveGame) -> None:
        self._runner.start(self._play(live))
        self._runner.step()  # the very next command may depend on the deal

    def _play(self, live: LiveGame) -> Script[None]:
        """After a bug the match is taken up again from its record, which is still sound."""
        pause = FIRST_RETRY
        while True:
            try:
                yield from Flow(live, self._state).play()
            except Exception:
                log.exception("The card game failed.")
                self._context.cue(
                    Notice(_("The card game met a bug, which is logged. Play goes on."))
                )
                yield from rest(self._context, pause)
                pause = min(2 * pause, LAST_RETRY)
            else:
                self.finished = self._opening.once
                return

    def _answer(self, total: int, player: str | None) -> None:
        state = self._state
        if not (state.sum and state.awaited):
            raise Refusal(_("Nobody has been asked for a sum just now. Wait for the question."))
        if player not in (None, state.sum.child):
            child = state.called(state.sum.child)
            raise Refusal(_("This sum is for {name}. Let them try.", name=child))
        state.answer, state.awaited = total, ()

    def _playing(self) -> LiveGame:
        if not self._live or self._state.phase == "offer":
            raise Refusal(_("No match is being played. Start one first."))
        return self._live

    def _seated(self, player: str | None) -> Colour:
        for person in self._playing().people:
            if person == player:
                return person
        raise Refusal(
            _("Only someone with a seat in this match can do that. Take your seat first.")
        )
