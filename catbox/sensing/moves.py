"""What sensing makes of raw edges."""

from typing import Literal

from msgspec import Struct

FaultKind = Literal["chatter", "lost", "stuck"]


class Sensor(Struct, frozen=True, omit_defaults=True):
    settle_ms: float
    lag_ms: float = 0
    shadow: bool = False  # the bowl's shadow reads as a mouse


class Move(Struct, frozen=True, gc=False, array_like=True):
    """A burst of edges that ended at a new level, dated by its first edge less the lag."""

    at: int
    input: str
    on: bool


class Fault(Struct, frozen=True, gc=False, array_like=True):
    """From here the sensor cannot be trusted."""

    at: int
    input: str
    kind: FaultKind


class Mended(Struct, frozen=True, gc=False):
    """A faulty sensor has come to rest. How it got to this level is unknown, so is not judged."""

    at: int
    input: str
    on: bool


Sensed = Move | Fault | Mended
