"""A refusal that knows its HTTP status."""

from math import ceil

from catbox.core.errors import Refusal
from catbox.core.time import SECOND


class HttpRefusal(Refusal):
    def __init__(self, status: int, message: str, seconds: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.seconds = seconds


def too_soon(cause: str, wait: int) -> HttpRefusal:
    seconds = max(1, ceil(wait / SECOND))
    return HttpRefusal(429, f"{cause} Try again in {seconds} s.", seconds)
