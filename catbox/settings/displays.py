"""One USB score display."""

from msgspec import Struct


class DisplaySettings(Struct, frozen=True, forbid_unknown_fields=True):
    """One USB score display."""
