"""The output that makes each page durable before the game announces it."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec import json

from catbox.core.cues import Cue, Keep, Notice
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.time import SECOND
from catbox.journal import store
from catbox.journal.database import cause
from catbox.journal.folder import TROUBLE, Folder

MOST_WAITING = 4 * 2**20  # bytes of pages held for a disk that may come back
RETRY = 15 * SECOND


class _Waiting(NamedTuple):
    keep: Keep
    page: bytes
    started: int


class Writer(Output):
    """Whatever is waiting goes in one transaction. The folder is the caller's to close."""

    name = "journal"
    hears = (Keep,)

    def __init__(
        self,
        folder: Folder,
        wall_clock: Callable[[], float] = time.time,
        *,
        after_game: Callable[[sqlite3.Connection], object] | None = None,
    ) -> None:
        """`after_game` is given the database once a game has ended, to bring totals up to date."""
        self._folder = folder
        self._wall_clock = wall_clock
        self._after_game = after_game
        self._tell: Callable[[Cue], None] = lambda _: None
        self._waiting: list[_Waiting] = []
        self._bytes = 0
        self._failing = False
        self._broken: str | None = None  # the id of a game that has lost a page
        self._now = 0

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell

    def vouches(self, cue: Cue) -> bool:
        return isinstance(cue, Keep)

    def show(self, cue: Cue, now: int) -> None:
        if not isinstance(cue, Keep):
            return
        if self._bytes >= MOST_WAITING:
            self.tick(now)
        if self._bytes >= MOST_WAITING:
            cue.receipt.fail()
            return
        page = json.encode(cue.page)
        self._waiting.append(_Waiting(cue, page, int(self._wall_clock())))
        self._bytes += len(page)

    def tick(self, now: int) -> int | None:
        self._now = now
        if self._waiting:
            self._save(now)
        while self._folder.news:
            self._tell(Notice(self._folder.news.pop(0)))
        return now + RETRY if self._waiting else None

    def close(self) -> None:
        self.tick(self._now)

    def _save(self, now: int) -> None:
        try:
            kept = self._folder.write(self._add_pages)
        except (*TROUBLE, Refusal) as error:
            self._fail(error)
            return
        done, self._waiting, self._bytes = self._waiting, [], 0
        if self._failing:
            self._failing = False
            self._tell(Notice("Games are being saved again."))
        for (keep, _, _), stored in zip(done, kept, strict=True):
            if stored:
                keep.receipt.sign(now)
            else:
                self._lose(keep)
        if any(keep.outcome.over or keep.outcome.abandoned for keep, _, _ in done):
            self._count()

    def _add_pages(self, db: sqlite3.Connection) -> list[bool]:
        return [
            store.add_page(db, store.Cover(keep.heading, started), keep.number, page, keep.outcome)
            for keep, page, started in self._waiting
        ]

    def _count(self) -> None:
        """Once a game, and after the signature. Readers count for themselves what this has not."""
        if self._after_game:
            with suppress(*TROUBLE):
                self._folder.write(self._after_game)

    def _fail(self, error: Exception) -> None:
        if not self._failing:
            self._failing = True
            self._tell(
                Notice(
                    f"Games cannot be saved in {self._folder.path}: {cause(error)}. Play goes on. "
                    "Free some space or make the folder writable, and saving will catch up."
                )
            )
        for keep, _, _ in self._waiting:
            if not keep.receipt.failed:
                keep.receipt.fail()

    def _lose(self, keep: Keep) -> None:
        if self._broken != keep.heading.id:
            self._broken = keep.heading.id
            self._tell(Notice("Part of this game was lost, so the rest of it cannot be saved."))
        keep.receipt.fail()
