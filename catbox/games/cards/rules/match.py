"""A match: its rounds, its scores and its winners, built up from the pages of its record."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from catbox.core.errors import Refusal
from catbox.core.language import N_
from catbox.core.lines import seat_name
from catbox.core.saved import Outcome, Saved
from catbox.games.cards.rules import record as r
from catbox.games.cards.rules.round import Round
from catbox.games.cards.rules.settings import COLOURS, CardRules, Colour

OUT_AT = 100


class RoundResult(Struct, frozen=True):
    """One row of the score sheet."""

    round: int  # from 1
    hands: dict[Colour, tuple[int, ...]]  # of those who were still in
    totals: dict[Colour, int]
    winners: tuple[Colour, ...]
    scores: dict[Colour, int]  # everyone's, after this round


class _Scored(NamedTuple):
    hands: dict[Colour, tuple[int, ...]]
    dealer: Colour
    played_ms: int


def lowest(totals: Mapping[Colour, int]) -> tuple[Colour, ...]:
    return tuple(player for player, total in totals.items() if total == min(totals.values()))


class Match:
    """The state of a match. Only `apply` changes it, so replaying its pages restores it."""

    def __init__(self, rules: CardRules) -> None:
        self.rules = rules
        self.players: list[Colour] = [c for c in COLOURS if c in rules.seats]
        self.results: list[_Scored] = []
        self.played_ms = 0
        self.is_open = False  # a round is dealt and not yet scored
        self.round: Round | None = None  # the last one dealt, unless the cards are real
        self.to_look: list[Colour] = []  # those who have not had their first look
        self.entered: dict[Colour, tuple[int, ...]] = {}
        self.deals = 0
        self._seed = ""

    @classmethod
    def replay(cls, saved: Saved) -> "Match":
        match = cls(r.rules_of(saved.heading))
        for page in r.pages_of(saved):
            match.apply(page)
        return match

    @property
    def seed(self) -> str:
        """The seed of the round under way."""
        return f"{self._seed}/{self.deals}"

    @property
    def scores(self) -> dict[Colour, int]:
        return {p: sum(sum(each.hands.get(p, ())) for each in self.results) for p in self.players}

    @property
    def sheet(self) -> tuple[RoundResult, ...]:
        """The rounds that were scored, whose cards the whole table has seen."""
        sheet, scores = [], dict.fromkeys(self.players, 0)
        for number, result in enumerate(self.results, 1):
            totals = {player: sum(hand) for player, hand in result.hands.items()}
            scores = {player: score + totals.get(player, 0) for player, score in scores.items()}
            sheet.append(RoundResult(number, result.hands, totals, lowest(totals), scores))
        return tuple(sheet)

    @property
    def still_in(self) -> list[Colour]:
        """Those who play on. Whoever sat out a round stays out, even if a hand is mended."""
        if self.rules.match != "hundred" or not self.results:
            return list(self.players)
        last = self.results[-1].hands
        return [p for p, score in self.scores.items() if score < OUT_AT and p in last]

    @property
    def dealer(self) -> Colour:
        """The dealer of the round under way, or of the next."""
        return self._left_of(self.results[-1].dealer)[0] if self.results else self.players[-1]

    @property
    def winners(self) -> tuple[Colour, ...]:
        """The winners of the match, or nobody until it is over."""
        if not self.results:
            return ()
        last, scores = self.results[-1], self.scores
        over = {
            "rounds": len(self.results) >= self.rules.rounds,
            "timed": last.played_ms >= self.rules.minutes * 60_000,
            "hundred": len(self.still_in) <= 1,
        }[self.rules.match]
        return lowest({player: scores[player] for player in last.hands}) if over else ()

    def outcome(self, *, abandoned: bool = False) -> Outcome:
        scores = {str(player): score for player, score in self.scores.items()}
        return Outcome(scores, self.winners, bool(self.winners), abandoned)

    def hands(self) -> dict[Colour, tuple[int, ...]] | None:
        """The open round's hands, once they are all there to be counted."""
        if self.round:
            return self.round.numbers() if self.round.step == "over" else None
        if len(self.entered) < len(self.still_in):
            return None
        return dict(self.entered)

    def hands_of(self, number: int) -> dict[Colour, tuple[int, ...]]:
        """The hands of a round, counted from 1, that have been scored or entered so far."""
        if 0 < number <= len(self.results):
            return self.results[number - 1].hands
        return self.entered if self.is_open and number == len(self.results) + 1 else {}

    def apply(self, page: r.Page) -> None:
        """Take in the next page, or raise Refusal and change nothing."""
        match page.entry:
            case r.Seeded(seed):
                self._seed = seed
            case r.Opened():
                self._open()
            case r.Looked(player) if player in self.to_look:
                self.to_look.remove(player)
            case r.Looked(player):
                self.dealt().look(player)
            case r.Moved(player, move):
                if self.to_look:
                    raise Refusal(N_("Wait until everyone has looked at their cards."))
                self.dealt().play(player, move)
            case r.Entered(player, cards):
                self._enter(player, cards)
            case r.Struck():
                self._strike()
            case r.Mended(number, player, cards):
                self._mend(number, player, cards)
            case r.Scored(hands):
                self.results.append(_Scored(hands, self.dealer, page.played_ms))
                self.is_open = False
            case r.Scrapped():
                self.is_open, self.round, self.to_look = False, None, []
        self.played_ms = page.played_ms

    def dealt(self) -> Round:
        if not (self.is_open and self.round):
            raise Refusal(N_("The box has dealt no cards just now. Wait for the next round."))
        return self.round

    def _open(self) -> None:
        self.is_open, self.entered = True, {}
        self.deals += 1
        if self.rules.real_cards:
            return
        seats, order = self.rules.seats, self._left_of(self.dealer)
        face_up = [player for player in order if seats[player].outer == "face_up"]
        self.round = Round(order, self.seed, face_up=face_up, pile_only=self.rules.pile_only)
        self.to_look = [p for p in order if not seats[p].bot and p not in face_up]

    def _enter(self, player: Colour, cards: tuple[int, ...]) -> None:
        if not self.rules.real_cards:
            raise Refusal("The box dealt these cards, so it will count them itself.")
        if not self.is_open or self.hands():
            raise Refusal(N_("This round is complete. Start the next, or undo the last hand."))
        if player not in self.still_in:
            raise Refusal(
                N_("{name} is not playing in this round. Pick another hand."),
                name=seat_name(player),
            )
        self.entered.pop(player, None)
        self.entered[player] = cards

    def _mend(self, number: int, player: Colour, cards: tuple[int, ...]) -> None:
        if not self.rules.real_cards:
            raise Refusal("The box dealt these cards, so it has counted them itself.")
        if player not in (hands := self.hands_of(number)):
            raise Refusal(
                N_("Round {number} has no hand for {name}. Pick one that was entered."),
                number=number,
                name=seat_name(player),
            )
        mended = hands | {player: cards}
        if number > len(self.results):
            self.entered = mended
            return
        self.results[number - 1] = self.results[number - 1]._replace(hands=mended)
        # In a match to 100 that may put someone out, or end it, with a later round begun.
        self.is_open = self.is_open and not self.winners
        still_in = self.still_in
        self.entered = {p: hand for p, hand in self.entered.items() if p in still_in}

    def _strike(self) -> None:
        if not self.rules.real_cards:
            raise Refusal(N_("A move cannot be taken back, because it may have shown a card."))
        if not (self.is_open and self.entered):
            if not self.results:
                raise Refusal(N_("There is no hand to take back yet. Enter one first."))
            self.is_open, self.entered = True, dict(self.results.pop().hands)
        self.entered.popitem()

    def _left_of(self, player: Colour) -> list[Colour]:
        at, still_in = self.players.index(player) + 1, self.still_in
        return [p for p in self.players[at:] + self.players[:at] if p in still_in]
