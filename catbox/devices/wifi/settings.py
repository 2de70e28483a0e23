"""The [wifi] section of the settings."""

from msgspec import Struct


class WifiSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The installed box's Wi-Fi."""

    hotspot: bool = True
    """It makes its own Wi-Fi after a minute with no network."""
