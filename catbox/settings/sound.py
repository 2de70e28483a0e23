"""The voice."""

from msgspec import Struct


class SoundSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The voice."""
