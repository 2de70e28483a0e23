"""How the journal reads a stored game of Kitty Cat."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec import Struct

from catbox.core.family import Family
from catbox.core.inputs import CAT
from catbox.core.items import Adopted
from catbox.core.saved import Archive, Measures, Saved
from catbox.core.time import to_ms
from catbox.games.kitty.history.announced import CUT_SHORT, announced, standing_throws
from catbox.games.kitty.rules.events import Overruled, Redone, Undone
from catbox.games.kitty.rules.record import mice_of
from catbox.games.kitty.rules.verdicts import Throw

RACES = {"escaped", "captured"}

_log = logging.getLogger(__name__)


class Change(Struct, frozen=True):
    """A correction, as it is exported. With no player, the throw was undone."""

    throw: int
    player: str | None = None
    verdict: str | None = None


def _measures_of(player: str, throws: list[Throw]) -> Measures:
    """Counts each ruling, and as "mice" those that were caught as the Cat."""
    counts, reactions, levels = Counter[str](), [], []
    for throw in throws:
        for verdict in (each for each in throw.verdicts if each.player == player):
            counts[verdict.ruling] += 1
            if verdict.ruling == "trapped":
                counts["mice"] += sum(other.ruling == "captured" for other in throw.verdicts)
            if verdict.ruling == "escaped" and throw.level:
                levels.append(throw.level)
            raced = {verdict.ruling, verdict.overruled or verdict.ruling} <= RACES
            if raced and verdict.seat not in (CAT, throw.die) and verdict.reaction is not None:
                reactions.append(round(to_ms(verdict.reaction)))
    escapes = [ms for throw in throws for ms in throw.escapes_ms(player)]
    return Measures(counts, {"reaction_ms": reactions, "escape_ms": escapes, "level": levels})


def _measures(saved: Saved) -> dict[str, Measures]:
    """Each player's measures in a game. The Cat of a solo game is the box, and has none."""
    throws, heading = standing_throws(saved), saved.heading
    players = heading.players if saved.outcomes[-1].level is None else mice_of(heading)
    return {player: _measures_of(player, throws) for player in players}


def _details(saved: Saved) -> dict[str, Any]:
    game, changes = announced(saved), []
    for correction in game.corrections:
        match correction:
            case Undone(throw=throw):
                changes.append(Change(throw))
            case Redone(throw=throw):
                changes.remove(Change(throw))
            case Overruled(throw=throw, player=player, ruling=ruling):
                changes.append(Change(throw, game.setup.name(player), ruling))
    return {"score": game.score, "corrections": tuple(changes)}


def _trace(saved: Saved) -> str:
    from catbox.games.kitty.history.trace.writing import trace_text

    game = announced(saved)
    if not game.whole:
        _log.warning(CUT_SHORT)
    return trace_text(game.saved)


def _adopt(folder: Path, family: Family) -> Adopted | None:
    from catbox.games.kitty.party.old_files import adopt

    return adopt(folder, family)


ARCHIVE = Archive(
    _measures, _details, adds_up=lambda saved: announced(saved).whole, trace=_trace, adopt=_adopt
)
