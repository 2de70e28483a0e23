"""Events for other people's programs. Each is held back until the table is told the same."""

from typing import Any

from msgspec import to_builtins

from catbox.core.cues import Happened
from catbox.core.game import Context
from catbox.core.script import PageWriter, Script
from catbox.games.cards.rules import record as r
from catbox.games.cards.rules.events import Public
from catbox.games.cards.rules.match import Match


class Happenings:
    """Queues a match's public events, and sends them once their pages are durable."""

    def __init__(self, context: Context, match: Match, writer: PageWriter) -> None:
        self._context, self._match, self._writer = context, match, writer
        self._waiting: list[Happened] = []
        self.ended = False  # the winner has been reported

    def note(self, entry: r.Entry) -> None:
        """Queue the events of a page that was just written. Moves go by `moved`, as told."""
        match = self._match
        self.ended = self.ended and bool(match.winners)
        match entry:
            case r.Seeded():
                self.started(resumed=False)
            case r.Opened():
                self._hold("deal", round=len(match.results) + 1, dealer=match.dealer)
                for event in match.round.public() if match.round else ():
                    self._hold("move", round=len(match.results) + 1, **to_builtins(event))
            case r.Scored():
                self._hold("round", **to_builtins(match.sheet[-1]))
            case r.Struck() | r.Mended():
                self._hold("correction", scores=match.scores, winners=match.winners)

    def started(self, *, resumed: bool) -> None:
        heading, rules = self._writer.heading, self._match.rules
        players = [
            {
                "id": p,
                "name": heading.players[p] or p.capitalize(),
                "seat": p,
                "bot": p in heading.bots,
            }
            for p in self._match.players
        ]
        self._hold(
            "game_started",
            players=players,
            format=rules.match,
            guests=False,
            resumed=resumed,
            real_cards=rules.real_cards,
        )

    def release(self) -> Script[None]:
        """Wait until all that was written is durable, and then let its events go."""
        yield from self._writer.durable()
        while self._waiting:
            self._context.cue(self._waiting.pop(0))

    def moved(self, number: int, event: Public) -> None:
        self._context.cue(self._event("move", {"round": number, **to_builtins(event)}))

    def won(self) -> None:
        """Send `game_over`, but not again for a correction that leaves the match over."""
        if not self.ended:
            result = {"scores": self._match.scores, "winners": self._match.winners}
            self._context.cue(self._event("game_over", result))
        self.ended = True

    def _hold(self, kind: str, **fields: object) -> None:
        self._waiting.append(self._event(kind, fields))

    def _event(self, kind: str, fields: dict[str, Any]) -> Happened:
        return Happened(kind, r.KEY, self._writer.heading.id, fields)
