"""The microphone."""

from typing import Annotated

from msgspec import Meta, Struct


class MicrophoneSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The microphone, for when the Cat calls aloud."""

    enabled: bool = True
    """Whether it is used."""
    device: Annotated[str, Meta(pattern=r"^[ -~]{1,200}\Z")] | None = None
    """An ALSA device from `arecord -L`; unless set, the likeliest."""
    model: str | None = None
    """The folder that the speech model is kept in; unless set, a cache."""
