"""What the pins tell us."""

from typing import NamedTuple

from msgspec import Struct


class Edge(Struct, frozen=True, gc=False, array_like=True, tag="edge"):
    """One raw change. `on` is a mouse on its slot, the bowl down or a button pressed."""

    at: int
    input: str
    on: bool


class Lost(Struct, frozen=True, gc=False, array_like=True, tag="lost"):
    """Edges of this input went missing, from `at` until its next edge."""

    at: int
    input: str


class Stuck(Struct, frozen=True, gc=False, array_like=True, tag="stuck"):
    """This input was asked to move and gave no edge. It is not trusted until it gives one."""

    at: int
    input: str


class Drained(NamedTuple):
    """What a source had waiting, and its promise that nothing before `upto` is still to come."""

    events: list[Edge | Lost]
    upto: int
