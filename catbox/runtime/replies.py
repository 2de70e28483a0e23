"""Holds back the reply to a command until the pages that it wrote are durable."""

from concurrent.futures import Future
from typing import NamedTuple

from catbox.core.receipt import Receipt
from catbox.core.time import SECOND

LONGEST_WAIT = 5 * SECOND  # for the disk, before the reply is "not saved"
LONGEST_FORGETTING = 60 * SECOND  # which rewrites the whole journal


class _Held(NamedTuple):
    reply: Future[bool]
    pages: list[Receipt]
    deadline: int


class Replies:
    """The replies that are held. Each waits for all that was written in its turn of the loop."""

    def __init__(self) -> None:
        self._held: list[_Held] = []
        self._pages: list[Receipt] = []
        self._patience = LONGEST_WAIT

    def begin_turn(self) -> None:
        self._pages, self._patience = [], LONGEST_WAIT

    def note_page(self, receipt: Receipt, *, forgetting: bool = False) -> None:
        self._pages.append(receipt)
        if forgetting:
            self._patience = LONGEST_FORGETTING

    def hold(self, reply: Future[bool], now: int) -> None:
        self._held.append(_Held(reply, self._pages, now + self._patience))

    def end_turn(self, now: int) -> int | None:
        """Send the replies that are ready. Returns when the next must go, ready or not."""
        self._pages = []
        if not self._held:
            return None
        held, self._held = self._held, []
        for each in held:
            if now < each.deadline and any(p.promised and not p.settled for p in each.pages):
                self._held.append(each)
            else:
                each.reply.set_result(all(page.at is not None for page in each.pages))
        return min((each.deadline for each in self._held), default=None)
