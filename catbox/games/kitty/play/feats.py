"""What the box remembers aloud: each person against their own past, and tonight's wins."""

from collections.abc import Iterator, Mapping

from catbox.core.lines import Line, joined
from catbox.core.saved import Past
from catbox.games.kitty.play.view import Feat, FeatKind, ViewState
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.speech import Speech
from catbox.games.kitty.text import line


class Feats:
    """Finds bests and first wins. It works from the scorecard, so an undo takes one back."""

    def __init__(
        self, card: Scorecard, pasts: Mapping[str, Past] | None, state: ViewState, speech: Speech
    ) -> None:
        """`pasts` are by person id, without this game. With None, nothing is remembered."""
        self._card, self._state, self._speech = card, state, speech
        self._pasts = pasts
        self._told: set[tuple[str, FeatKind, int]] = set()
        self.news()  # those of a game that is carried on were told before the restart

    def show(self) -> None:
        self._state.feats = tuple(Feat(*feat, said.text) for feat, said in self._found())

    def news(self) -> list[Line]:
        """Show them all, and return those that have yet to be said."""
        self.show()
        lines = []
        for (player, kind, value), said in self._found():
            key = player, kind, 0 if kind == "level" else value  # the later levels go unsaid
            if key not in self._told:
                self._told.add(key)
                lines.append(said)
        return lines

    def _found(self) -> Iterator[tuple[tuple[str, FeatKind, int], Line]]:
        if self._pasts is None:
            return
        card, speech, winners = self._card, self._speech, self._state.winners
        people = {p: who for p, who in card.setup.people.items() if p in card.players}
        pasts = {player: self._pasts.get(who, Past()) for player, who in people.items()}
        for player, past in pasts.items():
            seat = self._state.seat_of(player)
            escapes = [ms for throw in card.throws for ms in throw.escapes_ms(player)]
            if escapes and (ms := min(escapes)) < past.least.get("escape_ms", 0):
                best = joined(speech.to(player, seat, "best_escape"), line("milliseconds", time=ms))
                yield (player, "escape", ms), best
            if card.solo:
                level = card.standing.scores[player]
                if level > past.most.get("level", level):
                    yield (player, "level", level), speech.to(player, seat, "best_level", n=level)
            elif player in winners and not past.wins:
                yield (player, "first_win", 1), speech.to(player, seat, "first_win")
        if not card.solo and any(past.games_tonight for past in pasts.values()):
            wins = {p: past.wins_tonight + (p in winners) for p, past in pasts.items()}
            for winner in [player for player in winners if player in wins][:1]:
                yield (winner, "tonight", wins[winner]), speech.tally(wins, self._state.seating)
