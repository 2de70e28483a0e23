"""What a die, a voice, a display, a journal or a web server must be."""

from collections.abc import Callable

from catbox.core.cues import Cue


class Output:
    """Listens to cues on a thread of its own, so it may block and it may raise.

    The time is always passed in, which lets the same output run on the virtual clock.
    One that raises is reported once, closed, and opened again a little later.
    """

    name = "output"
    hears: tuple[type[Cue], ...] = ()

    def open(self, tell: Callable[[Cue], None]) -> None:
        """Take hold of the device. `tell` sends a cue, such as a notice, to every output."""

    def vouches(self, cue: Cue) -> bool:
        """Will this output sign or fail the cue's receipt? Asked by the game: never block."""
        return False

    def show(self, cue: Cue, now: int) -> None:
        """Act on one of the cues in `hears`."""

    def tick(self, now: int) -> int | None:
        """Called after `open`, after cues and when due. Returns when it is next due, if ever."""
        return None

    def close(self) -> None:
        """Leave the device dark and quiet."""
