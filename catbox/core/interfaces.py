"""What a source of edges must be, and what an output must be."""

from collections.abc import Callable, Sequence

from catbox.core.cues import Cue
from catbox.core.inputs import Drained


class Source:
    """Supplies timed edges. Nothing is judged past the earliest `upto` of all the sources."""

    name = "source"

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        """Start listening. News is told by calling `wake`, or by a returned file descriptor."""
        return ()

    def drain(self, now: int) -> Drained:
        """Everything that is waiting; never blocks. The first drain gives the starting levels."""
        raise NotImplementedError

    def ready_at(self, upto: int) -> int | None:
        """When a drain is likely to get as far as `upto`. None: the source will call `wake`."""
        return upto

    def close(self) -> None:
        """Let go of the pins."""


class Output:
    """Listens to cues on a thread of its own, so it may block and it may raise.

    The time is always passed in, which lets the same output run on the virtual clock.
    One that raises is reported once, closed, and opened again a little later. For a device's
    trouble raise OSError or Refusal: anything else is taken for a bug, and its traceback logged.
    """

    name = "output"
    hears: tuple[type[Cue], ...] = ()

    def open(self, tell: Callable[[Cue], None]) -> None:
        """Take hold of the device. `tell` sends a cue, such as a notice, to every output."""

    def will_sign(self, cue: Cue) -> bool:
        """Will this output sign or fail the cue's receipt? Asked by the game: never block."""
        return False

    def note(self, cue: Cue) -> None:
        """Told by the game as it gives a cue in `hears`, ahead of `show`: never block."""

    def show(self, cue: Cue, now: int) -> None:
        """Act on one of the cues in `hears`."""

    def tick(self, now: int) -> int | None:
        """Called after `open`, after cues and when due. Returns when it is next due, if ever."""
        return None

    def close(self) -> None:
        """Leave the device dark and quiet."""
