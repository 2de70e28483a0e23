"""Reads single keys, with no need for Enter."""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-9;]*.|O.)?")  # an arrow key ends in a letter too


@contextmanager
def listening(on_key: Callable[[str], object]) -> Iterator[None]:
    """`on_key` runs on a thread of its own. The terminal is put back as it was."""
    with ExitStack() as stack:
        if sys.stdin and not _in_background():
            if sys.stdin.isatty():
                stack.enter_context(_key_by_key(sys.stdin.fileno()))
            threading.Thread(target=_read, args=(on_key,), name="keys", daemon=True).start()
        yield


def _in_background() -> bool:
    """Reading the terminal from there would stop the process."""
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    except OSError:
        return False


@contextmanager
def _key_by_key(terminal: int) -> Iterator[None]:
    import termios
    import tty

    before = termios.tcgetattr(terminal)
    tty.setcbreak(terminal)
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal has gone
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)


def _read(on_key: Callable[[str], object]) -> None:
    with suppress(OSError, ValueError):
        while typed := os.read(sys.stdin.fileno(), 64):
            for key in _ESCAPE_SEQUENCE.sub("", typed.decode(errors="ignore")):
                on_key(key.lower())
