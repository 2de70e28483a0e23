"""The rules of Cats Chase Mice."""

from msgspec import Struct


class CardRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules of Cats Chase Mice."""
