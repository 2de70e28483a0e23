"""The LED die."""

from msgspec import Struct


class DieSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The LED die."""

    def pins(self) -> dict[int, str]:
        """The BCM pins that the die takes, and what for."""
        return {}
