"""How an output tells the game when a cue reached the players."""

from collections.abc import Callable


class Receipt:
    """Goes with a cue, for an output to say when it took effect. The first signature stands."""

    def __init__(self, issued: int, wake: Callable[[], None] = lambda: None) -> None:
        self.issued = issued
        self.signer: str | None = None  # the output that has promised to sign
        self.at: int | None = None
        self.failed = False
        self.cancelled = False  # the game has moved on: do not start playing this
        self.maybe_late = False  # the speaker's lag is unknown, so it may sound well after `at`
        self._wake = wake

    @property
    def promised(self) -> bool:
        """Whether a signature is worth waiting for."""
        return self.signer is not None

    @property
    def settled(self) -> bool:
        return self.at is not None or self.failed

    def sign(self, at: int) -> None:
        if self.at is None:
            self.at = at
        self._wake()

    def fail(self) -> None:
        """It did not get through. This may follow `sign`, as when a word is cut off."""
        self.failed = True
        self._wake()
