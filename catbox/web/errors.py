"""A refusal that knows its HTTP status."""

from math import ceil

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.core.time import SECOND


class HttpRefusal(Refusal):
    def __init__(self, status: int, message: str, seconds: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.seconds = seconds


def too_soon(cause: str, wait: int) -> HttpRefusal:
    seconds = max(1, ceil(wait / SECOND))
    return HttpRefusal(429, cause + " " + _("Try again in {seconds} s.", seconds=seconds), seconds)
