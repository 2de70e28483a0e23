"""Moved to catbox/journal/export.py."""

from catbox.journal.export import BOM, as_text

__all__ = ["BOM", "as_text"]
