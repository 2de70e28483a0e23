"""The pages."""

from msgspec import Struct


class WebSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The pages."""
