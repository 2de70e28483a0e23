"""What a pin back end, or anything else that edges come from, must be."""

from collections.abc import Callable, Sequence

from catbox.core.edges import Drained


class Source:
    """Nothing is judged past the earliest `upto` of all the sources."""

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
