"""A match as it is being played: its clock, its record, and who is looking at their cards."""

from catbox.core.errors import Refusal
from catbox.core.game import Context
from catbox.core.language import N_, _
from catbox.core.lines import seat_name
from catbox.core.saved import Heading, Saved
from catbox.core.script import PageWriter
from catbox.core.time import MS
from catbox.games.cards.play.happenings import Happenings
from catbox.games.cards.play.hints import hint
from catbox.games.cards.play.view import Mine
from catbox.games.cards.rules import record as r
from catbox.games.cards.rules.deck import OUTER, Card
from catbox.games.cards.rules.events import Peeked, Saw
from catbox.games.cards.rules.legal import legal_moves
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.moves import Move, Swap
from catbox.games.cards.rules.settings import Colour
from catbox.games.cards.rules.sight import Sight


class LiveGame:
    def __init__(self, context: Context, saved: Saved) -> None:
        self.match = Match.replay(saved)
        self.writer = PageWriter(context, saved.heading, len(saved.pages))
        self.happenings = Happenings(context, self.match, self.writer)
        self.people = [p for p in self.match.players if not self.match.rules.seats[p].bot]
        self.changes = 0  # of the cards or the scores
        self._context = context
        self._began: int | None = None
        self._looking: set[Colour] = set()

    @property
    def heading(self) -> Heading:
        return self.writer.heading

    def start_clock(self) -> None:
        self._began = self._context.now - self.match.played_ms * MS

    @property
    def played_ms(self) -> int:
        if self._began is None or self.match.winners:
            return self.match.played_ms
        return (self._context.now - self._began) // MS

    @property
    def ends_at(self) -> int | None:
        if self._began is None or self.match.rules.match != "timed" or self.match.winners:
            return None
        return self._began + round(self.match.rules.minutes * 60_000) * MS

    def write(self, entry: r.Entry, *, abandoned: bool = False) -> None:
        page = r.Page(self.played_ms, entry)
        self.match.apply(page)
        self.writer.write(page, self.match.outcome(abandoned=abandoned))
        self.happenings.note(entry)
        if not isinstance(entry, r.Looked):
            self.changes += 1
        if isinstance(entry, r.Opened | r.Scrapped):
            self._looking.clear()

    def relabel(self) -> None:
        self.writer.heading = self._context.home.family.labelled(self.heading)

    def move(self, player: Colour, move: Move) -> None:
        self.write(r.Moved(player, move))
        # Cards that are lifted go down before they can change.
        self._looking -= {player, move.other} if isinstance(move, Swap) else {player}

    def look(self, player: Colour) -> None:
        self.match.dealt()
        if not self._may_look(player):
            raise Refusal(N_("You have had your look. Now you must remember!"))
        if player not in self.match.to_look and player not in self._looking:
            self.write(r.Looked(player))
        self._looking.add(player)

    def hide(self, player: Colour) -> None:
        if player not in self._looking:
            raise Refusal(N_("Your cards are face down. Look at them first."))
        if player in self.match.to_look:
            self.write(r.Looked(player))
        self._looking.remove(player)

    def mine(self, player: Colour, *, caught_up: bool) -> Mine:
        """A player's private view. It offers moves only once the table has `caught_up`."""
        round_ = self.match.round
        if not round_ or round_.step == "over" or player not in round_.players:
            return Mine()
        looking, may_look = player in self._looking, self._may_look(player)
        lifted = {slot: round_.hands[player][slot] for slot in OUTER if looking}
        if self.match.to_look or not caught_up or round_.turn != player:
            return Mine(lifted, may_look=may_look, looking=looking)
        sight, names = round_.sight(player), self.heading.players
        return Mine(
            lifted=lifted | _peeked(sight),
            drawn=sight.drawn,
            chance=sight.chance,
            may_look=may_look,
            looking=looking,
            moves=tuple(legal_moves(sight)),
            hint=hint(sight, names) if self.match.rules.seats[player].hints else None,
        )

    def locked(self) -> dict[str, str]:
        """The seats that have a card up, which whoever took the seat next would see."""
        round_ = self.match.round
        if not round_ or round_.step == "over":
            return {}
        looking = _("{name} has a card up. Finish the look, then hand the seat over.")
        playing = _("{name} has a card up. Finish the turn, then hand the seat over.")
        why = dict.fromkeys(self._looking, looking)
        if round_.step != "choose" and round_.turn in self.people:
            why[round_.turn] = playing
        names = self.heading.players
        return {p: text.format(name=names[p] or seat_name(p)) for p, text in why.items()}

    def _may_look(self, player: Colour) -> bool:
        again = self.match.rules.seats[player].outer == "any_time"
        return player in self.match.to_look or (again and player in self.match.dealt().players)


def _peeked(sight: Sight) -> dict[int, Card]:
    """The card that a Peek has lifted, by slot. It stays up until the turn ends."""
    lifted: dict[int, Card] = {}
    for event in reversed(sight.events):
        if isinstance(event, Peeked):
            return lifted
        if not isinstance(event, Saw) or event.slot is None:
            break
        lifted = {event.slot: event.card}
    return {}
