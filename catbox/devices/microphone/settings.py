"""The microphone."""

from typing import Annotated

from msgspec import Meta, Struct


class MicrophoneSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The microphone, for when the Cat calls aloud."""

    enabled: Annotated[bool, Meta(description="Whether it is used.")] = True
    device: Annotated[
        Annotated[str, Meta(pattern=r"^[ -~]{1,200}\Z")] | None,
        Meta(description="An ALSA device from `arecord -L`; unless set, the likeliest."),
    ] = None
    model: Annotated[
        str | None,
        Meta(description="The folder that the speech model is kept in; unless set, a cache."),
    ] = None
