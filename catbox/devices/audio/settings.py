"""The voice."""

from typing import Annotated

from msgspec import Meta, Struct

LONGEST_LATENCY_MS = 500


class SoundSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The voice."""

    enabled: bool = True
    """Whether the box speaks."""
    device: Annotated[str, Meta(pattern=r"^[ -~]{1,200}\Z")] | None = None
    """An ALSA device from `aplay -L`; unless set, the likeliest speaker."""
    volume: Annotated[int, Meta(ge=0, le=100)] = 80
    """How loud, in percent."""
    max_volume: Annotated[int, Meta(ge=10, le=100)] = 100
    """The loudest that the speaker can be turned up to."""
    latency_ms: Annotated[float, Meta(ge=0, le=LONGEST_LATENCY_MS)] = 0
    """How late the speaker sounds; `catbox calibrate` measures it."""
    latency_device: str | None = None
    """The speaker that `latency_ms` was measured on; unless set, any."""
    names: bool = True
    """Whether espeak-ng, if installed, speaks the players' names."""
    recordings: str | None = None
    """The full path of a folder of your own sound files, which replace clips."""

    def __post_init__(self) -> None:
        folder = self.recordings
        # The service starts in another folder than the one in which the settings were written.
        if folder is not None and not (folder.startswith(("/", "~")) or folder[1:2] == ":"):
            raise ValueError("recordings must be a full path, such as /var/lib/catbox/recordings")
