"""Verdicts and faults as sentences that a child understands."""

from catbox.core.mat import BOWL, CAT
from catbox.core.time import from_ms, to_ms
from catbox.games.kitty.race import catch
from catbox.games.kitty.rules import Setup
from catbox.games.kitty.verdicts import Reason, Ruling, Throw, Verdict
from catbox.sensing.moves import FaultKind

NUMBERS = (
    "One", "Two", "Three", "Four", "Five", "Six",
    "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve",
)  # fmt: skip
CALLED_OFF: dict[Reason, str] = {
    "unheard": "The number was not heard, so that throw does not count.",
    "bowl": "The bowl was not lifted, or its sensor is stuck or faulty. That throw does not count.",
    "paused": "The throw was stopped by a pause.",
    "corrected": "The throw was stopped for a correction.",
    "cut": "A throw was cut off before it ended.",
}
_FAULTS: dict[FaultKind, str] = {
    "chatter": "is chattering. Check its wires, and keep it out of the sun.",
    "lost": "lost some edges. If this goes on, run `catbox doctor`.",
    "stuck": "seems stuck. Check its wires, and look for a stray magnet.",
}
_PLAINLY: dict[Ruling, str] = {
    "escaped": "got away",
    "captured": "was caught",
    "stayed": "stayed at home",
    "false_start": "moved too soon",
    "broke_freeze": "was frozen, but moved",
    "trapped": "caught a mouse",
    "missed": "missed",
    "early_bowl": "brought the bowl down too soon",
    "excused": "is let off",
}


def label(setup: Setup, player: str, seat: str) -> str:
    """A player with no name goes by the seat they are in, as the voice does."""
    return setup.names.get(player) or seat.title()


def is_photo_finish(verdict: Verdict, setup: Setup) -> bool:
    return verdict.lead is not None and abs(verdict.lead) < from_ms(setup.rules.photo_finish_ms)


def sensor_fault(sensor: str, kind: FaultKind) -> str:
    return f"{'The bowl' if sensor == BOWL else sensor.title()}'s sensor {_FAULTS[kind]}"


def sentence(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    who = label(setup, verdict.player, verdict.seat)
    if verdict.seat == CAT and not setup.names.get(verdict.player):
        who = "The Cat"
    if verdict.overruled:  # the box, too, lets a player off once a sensor proves stuck
        whose_word = "" if verdict.ruling == "excused" else ": the players said so"
        return f"{who} {_PLAINLY[verdict.ruling]}{whose_word}."
    return f"{who} {_what_happened(verdict, throw, setup)}."


def _what_happened(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    lead, plainly = verdict.lead, _PLAINLY[verdict.ruling]
    match verdict.ruling:
        case "escaped" if lead is not None:
            helped = ", with a head start" if (verdict.margin or 0) < 0 else ""
            return f"got away {f'by {_ms(lead)}' if lead else 'just as the bowl landed'}{helped}"
        case "captured" if throw and throw.die == verdict.seat:
            return f"stood still {'' if lead is None else 'until the bowl landed, '}and was caught"
        case "captured" if lead:
            return f"was caught, {_ms(-lead)} too late"
        case "false_start":
            return f"moved {_when(verdict)}"
        case "broke_freeze":
            return f"{plainly} {_when(verdict, guessed=False)}"
        case "early_bowl":
            return f"brought the bowl down {_when(verdict)}"
        case "trapped" if throw and (mice := catch(throw.verdicts, setup.rules)) > 1:
            return f"caught {NUMBERS[mice - 1].lower()} mice"
        case "missed" if verdict.reaction is None:
            return "did not bring the bowl down in time"
        case "excused" if verdict.seat == CAT:
            return f"{plainly}: a mouse may have been there"
        case "excused":
            return f"{plainly}: the sensor was not working"
    return plainly


def _when(verdict: Verdict, guessed: bool = True) -> str:
    if verdict.call is None:
        return "before the clock struck"
    if verdict.reaction is not None and guessed:
        return f"on a guess, only {_ms(verdict.reaction)} after One began"
    return f"on {NUMBERS[verdict.call - 1]}"


def _ms(length: int) -> str:
    ms = to_ms(length)
    return "less than 1 ms" if 0 < ms < 1 else f"{ms:.0f} ms"
