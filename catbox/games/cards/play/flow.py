"""The running order of a match: deal, look, take turns, count, and name the winner."""

from functools import partial

from catbox.core.language import _
from catbox.core.script import Script, Wait, cut_short, rest
from catbox.core.time import MS
from catbox.games.cards.bots.levels import BOTS
from catbox.games.cards.play.counting import count
from catbox.games.cards.play.live_game import LiveGame
from catbox.games.cards.play.view import ViewState
from catbox.games.cards.rules import record as r
from catbox.games.cards.rules.events import Drew, Public, Took
from catbox.games.cards.rules.match import lowest
from catbox.games.cards.rules.round import Round
from catbox.games.cards.text import drop_out, line, nudge, opening, sentence, victory

BEAT = 900 * MS  # for a card to cross the table, slowly enough for a child to follow
THINKING = 600 * MS
NUDGE = 5000 * MS  # before the box says what to do next


class Flow:
    """Plays a match on from wherever it stands, as is needed after a restart or an undo."""

    def __init__(self, live: LiveGame, state: ViewState) -> None:
        self._live, self._match, self._state = live, live.match, state
        self._context, self._happenings = state.context, live.happenings

    def play(self) -> Script[None]:
        match, state = self._match, self._state
        self._take_up()
        while not match.winners:
            if not match.is_open:
                if match.deals:
                    yield from self._between()
                self._live.write(r.Opened())
            state.clear()
            state.round = len(match.results) + 1
            yield from self._round(match.round) if match.round else self._real_round()
            yield from self._score()
        state.winners = match.winners
        state.enter("count")
        yield from self._happenings.release()
        self._happenings.won()
        yield from state.say(partial(victory, match.winners, state, of_match=True))
        state.enter("over")

    def _take_up(self) -> None:
        match, state = self._match, self._state
        state.clear()
        state.show_scores(match)
        state.round = len(match.results) + 1
        if match.deals and not match.is_open:
            state.show(lambda: _("Ready for the next deal?"))
            if match.rules.real_cards:  # the last round's hands are still on the table
                last = state.sheet[-1]
                state.round, state.totals, state.winners = last.round, {**last.totals}, last.winners

    def _between(self) -> Script[None]:
        state = self._state
        state.enter("between")
        yield from self._happenings.release()
        if set(self._live.people) & set(self._match.still_in):
            yield Wait(lambda: state.started)
        else:
            yield from rest(self._context, 2 * BEAT)

    def _real_round(self) -> Script[None]:
        match, state = self._match, self._state
        state.enter("enter")
        yield from self._happenings.release()
        if not match.entered:
            saying = state.say(partial(opening, state.round, real=True))
            yield from cut_short(saying, lambda: match.entered)
        dealer = partial(state.called, match.dealer)
        state.show(lambda: _("{name} deals. At the end, enter everyone's cards.", name=dealer()))
        yield Wait(match.hands)

    def _round(self, round_: Round) -> Script[None]:
        match, state = self._match, self._state
        state.order, state.events = round_.players, round_.public()
        if not any(isinstance(event, Drew | Took) for event in state.events):
            state.enter("look")
            saying = state.say(partial(opening, state.round, real=False))
            lookers = len(match.to_look)
            yield from self._happenings.release()
            yield from cut_short(saying, lambda: lookers and not match.to_look)
            yield Wait(lambda: not match.to_look)
        state.enter("play")
        yield from self._happenings.release()
        while True:
            while untold := round_.public()[len(state.events) :]:
                yield from self._until_a_move(self._tell(untold[0]))
            if round_.step == "over":
                return
            if level := match.rules.seats[round_.turn].bot:
                yield from rest(self._context, THINKING)
                self._live.move(round_.turn, BOTS[level](round_.sight(round_.turn), match.seed))
            else:
                yield from self._until_a_move(self._prompt(round_))

    def _until_a_move(self, script: Script[None]) -> Script[None]:
        """Play a script until somebody moves, so that nobody waits for the box to finish."""
        before = self._live.changes
        yield from cut_short(script, lambda: self._live.changes != before)

    def _tell(self, event: Public) -> Script[None]:
        yield from self._happenings.release()
        self._state.events.append(event)
        self._happenings.moved(self._state.round, event)
        told = partial(sentence, event, self._state)
        if told().text:
            ends = self._context.now + BEAT
            yield from self._state.say(told)
            yield Wait(deadline=ends)

    def _prompt(self, round_: Round) -> Script[None]:
        """Ask for a move, in the same words whatever was drawn: the whole room hears them."""
        state, player = self._state, round_.turn
        if round_.step == "choose":
            turn = "cards_last_turn" if round_.knocker else "cards_turn"
            yield from state.say(lambda: line(turn, name=state.name(player)))
        yield from rest(self._context, NUDGE)
        key = {"choose": "cards_choose", "decide": "cards_place"}.get(round_.step, "cards_end")
        if round_.step == "finish" and round_.knocker:
            key = "cards_done"
        yield from state.say(lambda: nudge(state.name(player), key), aside=True)
        yield Wait(lambda: False)

    def _score(self) -> Script[None]:
        match, state = self._match, self._state
        hands = match.hands()
        assert hands
        children = [p for p in self._live.people if match.rules.seats[p].adds_up]
        yield from count(state, hands, children)
        self._live.write(r.Scored(hands))
        yield from self._happenings.release()
        state.show_scores(match)
        state.winners = lowest(state.totals)
        yield from state.say(partial(victory, state.winners, state, of_match=False))
        for player in hands:
            if player not in match.still_in:
                yield from state.say(partial(drop_out, player, state))
