"""The voice."""

from typing import Annotated

from msgspec import Meta, Struct

LONGEST_LATENCY_MS = 500


class SoundSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The voice."""

    enabled: Annotated[bool, Meta(description="Whether the box speaks.")] = True
    device: Annotated[
        Annotated[str, Meta(pattern=r"^[ -~]{1,200}\Z")] | None,
        Meta(description="An ALSA device from `aplay -L`; unless set, the likeliest speaker."),
    ] = None
    volume: Annotated[int, Meta(ge=0, le=100, description="How loud, in percent.")] = 80
    max_volume: Annotated[
        int, Meta(ge=10, le=100, description="The loudest that the speaker can be turned up to.")
    ] = 100
    latency_ms: Annotated[
        float,
        Meta(
            ge=0,
            le=LONGEST_LATENCY_MS,
            description="How late the speaker sounds; `catbox calibrate` measures it.",
        ),
    ] = 0
    latency_device: Annotated[
        str | None,
        Meta(description="The speaker that `latency_ms` was measured on; unless set, any."),
    ] = None
    names: Annotated[
        bool, Meta(description="Whether espeak-ng, if installed, speaks the players' names.")
    ] = True
    recordings: Annotated[
        str | None,
        Meta(description="The full path of a folder of your own sound files, which replace clips."),
    ] = None

    def __post_init__(self) -> None:
        folder = self.recordings
        # The service starts in another folder than the one in which the settings were written.
        if folder is not None and not (folder.startswith(("/", "~")) or folder[1:2] == ":"):
            raise ValueError("recordings must be a full path, such as /var/lib/catbox/recordings")
