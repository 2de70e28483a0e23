"""People have the last word: what an undo, a redo or an overrule makes of a throw."""

from msgspec.structs import replace

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import CAT
from catbox.core.language import N_
from catbox.games.kitty.rules.commands import Correct, Overrule, Redo, Undo
from catbox.games.kitty.rules.events import Correction, Overruled, Redone, Undone
from catbox.games.kitty.rules.race import catch, cats_ruling
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import (
    CAT_RULINGS,
    FAULTS,
    MOUSE_RULINGS,
    Ruling,
    Throw,
    Verdict,
)


def asked_for(command: Correct, card: Scorecard, setup: Setup, at: int) -> Correction:
    if isinstance(command, Redo):
        if (undone := card.last_undone_throw() if command.throw is None else command.throw) is None:
            raise Refusal(N_("No throw has just been undone. To bring back an older one, name it."))
        return Redone(at, undone)
    number = card.last_standing_throw() if command.throw is None else command.throw
    if number is None:
        raise Refusal(N_("There is no throw to correct yet. Play one first."))
    if isinstance(command, Undo):
        return Undone(at, number)
    return Overruled(at, number, setup.player_called(command.player), command.verdict, command.was)


def corrected(card: Scorecard, correction: Correction) -> Throw:
    """The throw as it would stand. Changes nothing, and refuses what cannot be done."""
    number = correction.throw
    if not 1 <= number <= len(card.throws):
        played = len(card.throws)
        raise Refusal(
            N_("There is no throw {number} to correct: {played} had been played."),
            number=number,
            played=played,
        )
    throw = card.throws[number - 1]
    if isinstance(correction, Redone):
        if not throw.undone:
            raise Refusal(
                N_("Throw {number} stands already. Name a throw that was undone."), number=number
            )
        return replace(throw, undone=False)
    if throw.undone:
        raise Refusal(
            N_("Throw {number} has been undone already. Name a throw that stands."), number=number
        )
    if isinstance(correction, Undone):
        return replace(throw, undone=True)
    return _overruled(throw, correction, card.setup)


def closest_call(card: Scorecard) -> Overrule:
    """Turn round what a family most likely disputes: the closest race, or else the last fault."""
    number = card.last_standing_throw()
    verdicts = card.throws[number - 1].verdicts if number else ()
    frozen = card.throws[number - 1].die if number else None
    free = [v for v in verdicts if v.seat != frozen and v.ruling != "excused"]
    if races := [v for v in free if v.lead is not None or v.by_look or v.unsure]:
        race = min(races, key=lambda verdict: (not verdict.unsure, abs(verdict.lead or 0)))
        other: Ruling = "captured" if race.ruling == "escaped" else "escaped"
        return Overrule(race.player, other, number, race.ruling)
    for verdict in reversed(verdicts):
        if verdict.ruling in FAULTS:
            return Overrule(verdict.player, "excused", number, verdict.ruling)
    raise Refusal(N_("There was no close call in the last throw. Undo the whole throw instead."))


def _overruled(throw: Throw, change: Overruled, setup: Setup) -> Throw:
    rules = setup.rules
    seats = {player: seat for seat, player in throw.seating.items()}
    if change.player not in seats:
        cure = suggest(change.player, seats)
        raise Refusal(f"{quoted(change.player)} did not play in throw {change.throw}. {cure}")
    seat = seats[change.player]
    if seat == CAT and throw.level:
        raise Refusal(N_("The clockwork Cat has no verdict to change. Overrule a mouse."))
    allowed = CAT_RULINGS if seat == CAT else MOUSE_RULINGS
    if change.ruling not in allowed:
        part = "the Cat" if seat == CAT else "a mouse"
        raise Refusal(f"{change.ruling} is no verdict for {part}. Use: {', '.join(allowed)}.")

    *mice, cat = throw.verdicts
    if seat == CAT:
        if change.ruling == "trapped" and not catch(mice, rules):
            raise Refusal(N_("No mouse was captured. Overrule a mouse, and the Cat will follow."))
        return replace(throw, verdicts=(*mice, _changed(cat, change.ruling)))

    theirs = [i for i, v in enumerate(mice) if v.seat == seat and change.was in (None, v.ruling)]
    if theirs:
        mice[theirs[-1]] = _changed(mice[theirs[-1]], change.ruling)
    elif change.was:
        raise Refusal(
            N_("Throw {number} has no such verdict. It may have been changed already."),
            number=change.throw,
        )
    else:  # it sat the throw out
        mice.append(Verdict(change.player, seat, change.ruling, throw.ended, overruled="stayed"))
    follows = cats_ruling(mice, throw.landing is not None, rules)
    if cat.overruled is None and cat.ruling != "early_bowl":
        cat = replace(cat, ruling=follows)
    elif cat.ruling == "trapped" and not catch(mice, rules) and setup.legacy.edition > 1:
        cat = _changed(cat, follows)
    return replace(throw, verdicts=(*mice, cat))


def _changed(verdict: Verdict, ruling: Ruling) -> Verdict:
    """A verdict as people have changed it. A guess may also be confirmed."""
    if ruling == verdict.ruling and not verdict.unsure:
        raise Refusal(N_("That is the verdict already. Name the one that it should be."))
    original = verdict.overruled or verdict.ruling
    overruled = None if ruling == original else original
    return replace(verdict, ruling=ruling, overruled=overruled, unsure=False)
