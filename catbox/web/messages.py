"""What a client may send on the stream, and how events are written to it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, json

Moment = Annotated[float, Meta(ge=0, le=1e12)]  # milliseconds on the sender's own clock
Token = Annotated[str, Meta(max_length=100)]
Sensor = Literal["red", "yellow", "green", "blue", "purple", "white", "bowl"]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """The JSON of a request. A field that is not known is refused."""


class _Message(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    """Show the key and the tokens of seats. May be sent again whenever they change."""

    key: Token | None = None
    tokens: Annotated[tuple[Token, ...], Meta(max_length=32)] = ()


class Ping(_Message, frozen=True):
    pass


class Take(_Message, frozen=True):
    """Become the box's voice, or its mat and its voice, or neither any more."""

    role: Literal["voice", "mat"] | None


class Said(_Message, frozen=True):
    id: int


class Report(_Message, frozen=True):
    """The mat's news, and its promise that nothing before `upto` is still to come."""

    now: Moment
    upto: Moment
    edges: Annotated[tuple[tuple[Moment, Sensor, bool], ...], Meta(max_length=64)] = ()
    sync: tuple[Moment, Moment] | None = None  # an event's `sent`, and when it arrived
    sounded: tuple[int, Moment] | None = None  # a call's id, and when it began


Message = Hello | Ping | Take | Said | Report


def event(kind: str, **fields: object) -> bytes:
    return json.encode({"type": kind, **fields})
