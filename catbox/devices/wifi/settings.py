"""The [wifi] section of the settings."""

from typing import Annotated

from msgspec import Meta, Struct


class WifiSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The installed box's Wi-Fi."""

    hotspot: Annotated[
        bool, Meta(description="It makes its own Wi-Fi after a minute with no network.")
    ] = True
