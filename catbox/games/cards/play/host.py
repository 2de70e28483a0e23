"""Cats Chase Mice on a box: the lobby, one match after another, and what people ask for."""

from hashlib import sha256

from catbox.core.catalogue import FIRST_GAME
from catbox.core.cues import Hush
from catbox.core.errors import Refusal
from catbox.core.game import Context, Game, Opening
from catbox.core.language import N_
from catbox.core.lines import Line
from catbox.core.offer import Offer
from catbox.core.saved import Saved
from catbox.core.script import Runner, Script, remark
from catbox.games.cards.play import commands as c
from catbox.games.cards.play.flow import Flow
from catbox.games.cards.play.live_game import LiveGame
from catbox.games.cards.play.lobby import Lobby
from catbox.games.cards.play.screens import Screens
from catbox.games.cards.play.view import Phase, ViewState
from catbox.games.cards.rules import record as r
from catbox.games.cards.rules.settings import CardSettings, Colour
from catbox.games.cards.text import line, total


class CardsHost(Game):
    def __init__(self, context: Context, settings: CardSettings, opening: Opening) -> None:
        self._context, self._opening = context, opening
        self._state, self._lobby = ViewState(context), Lobby(context, settings, opening)
        self._screens = Screens(self._state, self._lobby)
        self._runner = Runner(context)
        self._live: LiveGame | None = None
        self._matches = 0
        self._offer: Offer | None = None
        last = opening.latest()
        real = last and not last.cut_off and r.rules_of(last.heading).real_cards
        self._last = _if_mendable(LiveGame(context, last)) if last and real else None
        if opening.unfinished:
            self._make_offer(opening.unfinished)
        else:
            self._meet()

    def step(self) -> int | None:
        due = self._runner.step()
        self._screens.draw(self._live, mendable=bool(self._last))
        return due

    def close(self) -> None:
        self._runner.start(None)

    def family_changed(self) -> None:
        if self._live:
            self._live.relabel()
            self._state.show_names(self._live.heading)
            self._state.reword()

    def reword(self) -> None:
        self._state.reword()

    def press(self, button: str, held: bool) -> None:
        if button == "start":
            self.obey(c.Start())
        elif button == "undo":
            self.obey(c.Leave() if self._state.phase == "offer" else c.Undo())
        elif self._state.phase in ("lobby", "over"):  # with no screen, pick must lead to the menu
            self._context.host(FIRST_GAME)

    def obey(self, command: c.Command, player: str | None = None) -> None:
        match command:
            case c.SetRules() | c.Sit() | c.Rise():
                if self._live and self._state.phase != "over":
                    raise Refusal(N_("A match is under way. Finish it or leave it first."))
                self._lobby.patch(command)
                if self._live:
                    self._meet()
            case c.Start(phase):
                self._expect(phase)
                self._start()
            case c.Leave(phase):
                self._expect(phase)
                self._leave()
            case c.Reopen():
                self._reopen()
            case c.Scrap():
                if self._playing().match.dealt().step == "over":
                    raise Refusal(N_("The cards are face up already, so this round counts."))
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
            raise Refusal(N_("Someone else was quicker. Look at the table again."))

    def _meet(self) -> None:
        if self._live:
            self._last = _if_mendable(self._live)
        self._live = self._offer = None
        self._runner.start(None)
        self._state.enter("lobby")
        self._greet("cards_welcome")

    def _leave(self) -> None:
        live = self._live
        if live and self._offer:
            self._offer.turn_down(r.Page(live.played_ms, r.Scrapped()), live.match.outcome())
        elif live and not live.match.winners:
            live.write(r.Scrapped(), abandoned=True)
        self._meet()

    def _make_offer(self, saved: Saved) -> None:
        self._offer = Offer(self._context, saved)
        self._show(LiveGame(self._context, self._offer.saved))
        self._state.round = len(self._state.sheet) + 1
        self._state.enter("offer")
        self._greet("cards_offer")

    def _reopen(self) -> None:
        if self._live and self._live is self._last:  # a second phone has asked for the same
            return
        if self._live or not self._last:
            raise Refusal(N_("There is no finished match of real cards to mend just now."))
        self._last.happenings.ended = True
        self._show(self._last)
        self._context.cue(Hush())
        self._run(self._last)

    def _show(self, live: LiveGame) -> None:
        self._live = live
        live.relabel()
        self._state.show_names(live.heading)
        self._state.show_scores(live.match)

    def _greet(self, key: str) -> None:
        self._state.show(lambda: line(key).text)
        self._context.cue(Hush())
        remark(self._context, line(key))

    def _start(self) -> None:
        phase = self._state.phase
        if phase == "between" or self._state.sum:
            self._state.started = True
        elif phase == "offer" and self._live:
            self._lobby.adopt(self._live.heading)
            self._live.happenings.started(resumed=True)
            self._deal(self._live)
        elif phase in ("lobby", "over"):
            heading = self._lobby.heading(self._context.new_id())
            live = LiveGame(self._context, Saved(heading, []))
            self._matches += 1
            # Hashed, so that the record of one match tells nothing of the next.
            seed = sha256(f"cards {self._opening.seed} {self._matches}".encode()).hexdigest()
            live.write(r.Seeded(seed))
            self._deal(live)
        else:
            raise Refusal(N_("A round is under way. Play it out first."))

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
        self._offer = self._last = None
        self._show(live)
        live.start_clock()
        self._run(live)

    def _run(self, live: LiveGame) -> None:
        self._runner.start(self._play(live))
        self._runner.step()  # the very next command may depend on the deal

    def _play(self, live: LiveGame) -> Script[None]:
        yield from Flow(live, self._state).play()
        self.finished = self._opening.once

    def _answer(self, total: int, player: str | None) -> None:
        state = self._state
        if not (state.sum and state.awaited):
            raise Refusal(N_("Nobody has been asked for a sum just now. Wait for the question."))
        if player not in (None, state.sum.child):
            child = state.called(state.sum.child)
            raise Refusal(N_("This sum is for {name}. Let them try."), name=child)
        state.answer, state.awaited = total, ()

    def _playing(self) -> LiveGame:
        if not self._live or self._state.phase == "offer":
            raise Refusal(N_("No match is being played. Start one first."))
        return self._live

    def _seated(self, player: str | None) -> Colour:
        for person in self._playing().people:
            if person == player:
                return person
        raise Refusal(
            N_("Only someone with a seat in this match can do that. Take your seat first.")
        )


def _if_mendable(live: LiveGame) -> LiveGame | None:
    return live if live.match.rules.real_cards and live.match.winners else None
