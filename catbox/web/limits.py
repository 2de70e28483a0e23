"""How much a client may ask of the box. docs/api.md lists these."""

from typing import Any

from catbox.core.time import SECOND

LARGEST_MESSAGE = 16 * 1024  # bytes, of a request's body or a message on the stream
LONGEST_IDLE = 30  # seconds, for a request to begin, and again for its body to end
LEAST_PROGRESS = 64 * 1024  # bytes of a body, in each such time
MOST_CONNECTIONS = 500  # well short of the file handles that the journal needs too
MOST_CLIENTS = 100  # on the stream
MOST_CLIENTS_AT_ONE_ADDRESS = 20  # not counting the box's own machine
MOST_UNREAD = 256  # events, before a client is dropped
REMEMBERED_REQUESTS = 1024
REMEMBERED_ADDRESSES = 1024
RATE, BURST = 50, 200  # a second: requests from an address, or messages on a stream

FREE_GUESSES, LONGEST_GUESS_WAIT = 3, 300 * SECOND
GUESSES_A_MINUTE = 10  # from all addresses together
MOST_DEVICES = 200  # past that, the one that has stayed away longest is shut out
MOST_KNOCKS, KNOCKS_AT_ONE_ADDRESS, LONGEST_KNOCK = 100, 5, 600 * SECOND
LONGEST_HELLO = 10  # seconds, for a visitor's stream to show a key


class Allowance:
    """A token bucket, kept as the time at which it will be full again."""

    def __init__(self, rate: float = RATE, burst: int = BURST) -> None:
        self._each = round(SECOND / rate)
        self._depth = self._each * (burst - 1)
        self._full_at = 0

    def wait(self, now: int) -> int:
        return max(0, self._full_at - self._depth - now)

    def take(self, now: int) -> bool:
        if self.wait(now):
            return False
        self._full_at = max(self._full_at, now) + self._each
        return True


def trim(table: dict[Any, Any], most: int) -> None:
    """Forget the oldest entries."""
    while len(table) > most:
        del table[next(iter(table))]
