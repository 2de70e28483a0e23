"""The running order of a match: deal, look, take turns, count, and name the winner."""

from catbox.core.time import MS
from catbox.games.cards import record as r
from catbox.games.cards.bots.levels import BOTS
from catbox.games.cards.counting import count
from catbox.games.cards.events import Drew, Public, Took
from catbox.games.cards.lines import line
from catbox.games.cards.match import OUT_AT, lowest
from catbox.games.cards.round import Round
from catbox.games.cards.sentences import sentence, victory
from catbox.games.cards.show import Show
from catbox.games.cards.sitting import Sitting
from catbox.games.script import Line, Script, Wait, cut_short, rest

BEAT = 900 * MS  # for a card to cross the table, slowly enough for a child to follow
THINKING = 600 * MS
NUDGE = 5000 * MS  # before the box says what to do next


class Dealer:
    """Takes up a match wherever it stands, so it also serves after a restart or an undo."""

    def __init__(self, sitting: Sitting, show: Show) -> None:
        self._sitting, self._match, self._show = sitting, sitting.match, show
        self._stage = show.stage

    def play(self) -> Script[None]:
        match, show = self._match, self._show
        show.clear()
        show.scores, show.round = match.scores, len(match.results) + 1
        while not match.winners:
            if not match.is_open:
                if match.deals:
                    yield from self._between()
                self._sitting.write(r.Opened())
            show.clear()
            show.round = len(match.results) + 1
            yield from self._round(match.round) if match.round else self._real_round()
            yield from self._score()
        show.winners = match.winners
        show.enter("count")
        yield from show.say(victory(match.winners, show, of_match=True))
        show.enter("over")

    def _between(self) -> Script[None]:
        show = self._show
        show.enter("between")
        if not show.totals:
            show.prompt = "Ready for the next deal?"
        if set(self._sitting.people) & set(self._match.still_in):
            yield Wait(lambda: show.started)
        else:
            yield from rest(self._stage, 2 * BEAT)

    def _real_round(self) -> Script[None]:
        match, show = self._match, self._show
        show.enter("enter")
        if not match.entered:
            opening = line("cards_round", show.round, "cards_real")
            yield from cut_short(show.say(opening), lambda: match.entered)
        show.prompt = f"{show.called(match.dealer)} deals. At the end, enter everyone's cards."
        yield Wait(match.hands)

    def _round(self, round_: Round) -> Script[None]:
        match, show = self._match, self._show
        show.order, show.events = round_.players, round_.public()
        if not any(map(_is_move, show.events)):
            show.enter("look")
            opening = line("fx_card", "cards_round", show.round, "cards_look")
            lookers = len(match.to_look)
            yield from cut_short(show.say(opening), lambda: lookers and not match.to_look)
            yield Wait(lambda: not match.to_look)
        show.enter("play")
        while True:
            while untold := round_.public()[len(show.events) :]:
                yield from self._until_a_move(self._tell(untold[0]))
            if round_.step == "over":
                return
            if level := match.rules.seats[round_.turn].bot:
                yield from rest(self._stage, THINKING)
                self._sitting.move(round_.turn, BOTS[level](round_.sight(round_.turn), match.seed))
            else:
                yield from self._until_a_move(self._prompt(round_))

    def _until_a_move(self, script: Script[None]) -> Script[None]:
        """Nobody has to wait for the box to finish speaking."""
        before = self._sitting.changes
        yield from cut_short(script, lambda: self._sitting.changes != before)

    def _tell(self, event: Public) -> Script[None]:
        yield from self._sitting.diary.durable()
        self._show.events.append(event)
        if told := sentence(event, self._show):
            ends = self._stage.now + BEAT
            yield from self._show.say(told)
            yield Wait(deadline=ends)

    def _prompt(self, round_: Round) -> Script[None]:
        """The same words whatever was drawn: the whole room hears them."""
        show = self._show
        if round_.step == "choose":
            turn = "cards_last_turn" if round_.knocker else "cards_turn"
            yield from show.say(line(show.name(round_.turn), turn))
        yield from rest(self._stage, NUDGE)
        key = {"choose": "cards_choose", "decide": "cards_place"}.get(round_.step, "cards_end")
        nudge = line("cards_done" if round_.step == "finish" and round_.knocker else key)
        yield from show.say(
            Line(f"{show.called(round_.turn)}: {nudge.text}", nudge.words), aside=True
        )
        yield Wait(lambda: False)

    def _score(self) -> Script[None]:
        match, show = self._match, self._show
        hands = match.hands()
        assert hands
        children = [p for p in self._sitting.people if match.rules.seats[p].adds_up]
        yield from count(show, hands, children)
        self._sitting.write(r.Scored(hands))
        yield from self._sitting.diary.durable()
        show.scores, show.winners = match.scores, lowest(show.totals)
        yield from show.say(victory(show.winners, show, of_match=False))
        for player in hands:
            if player not in match.still_in:
                out = line(show.name(player), "cards_out")
                text = f"{show.called(player)} has reached {OUT_AT}, and is out."
                yield from show.say(Line(text, out.words))


def _is_move(event: Public) -> bool:
    return isinstance(event, Drew | Took)
