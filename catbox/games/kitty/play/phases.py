"""The phases of play, and which may follow which. Only `Flow` moves from one to the next."""

from typing import Literal

Phase = Literal[
    "lobby",  # mice join
    "offer",  # an unfinished game waits to be carried on
    "gather",  # the mice come back and the bowl is lifted
    "check",  # a silent sensor is asked to move
    "roll",  # the die tumbles
    "call",  # the throw is under way
    "ask",  # whether a mouse was caught, or whether the box shall be the Cat
    "verdict",  # a throw, or a correction, is being told
    "paused",
    "over",
]

# At any moment of a game there may be news to tell, a pause, the end of the time, or a walk-out.
_ANY_TIME: set[Phase] = {"verdict", "paused", "over", "lobby"}

NEXT: dict[Phase, set[Phase]] = {
    "lobby": {"offer", "gather"},
    "offer": {"lobby", "gather"},
    "gather": {"roll", "ask", *_ANY_TIME},
    "roll": {"call", "ask", "gather", *_ANY_TIME},  # back to gather if the bowl came down meanwhile
    "call": {"ask", "gather", *_ANY_TIME},
    "ask": {"gather", *_ANY_TIME},
    "verdict": {"check", "gather", *_ANY_TIME},
    "check": {"gather", *_ANY_TIME},
    "paused": {"gather", *_ANY_TIME},
    "over": {"gather", "verdict", "lobby"},
}
MID_THROW: set[Phase] = {"roll", "call"}
