"""Keeps the process small, for a Pi Zero."""

import ctypes
from contextlib import suppress


def release_freed_memory() -> None:
    """glibc keeps what importing has freed, unless it is asked to give that back."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
