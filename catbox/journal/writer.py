"""The output that makes each page durable before the game announces it."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from catbox.core.cues import Cue, Keep, Notice, Remember
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import _
from catbox.core.receipt import Receipt
from catbox.core.saved import Outcome, Saved
from catbox.core.time import SECOND
from catbox.journal import memory, names, store
from catbox.journal.database import cause
from catbox.journal.folder import TROUBLE, Folder

MOST_WAITING = 4 * 2**20  # bytes of pages held for a disk that may come back
RETRY = 15 * SECOND


@dataclass
class _OpenGame:
    """A game as its players have it, since it was last opened."""

    id: str
    last_page: bytes | None = None
    broken: bool = False  # a page was refused, so no later one follows


class _Page(NamedTuple):
    game: _OpenGame
    cover: store.Cover
    number: int
    text: bytes
    outcome: Outcome
    after: bytes | None  # the page that it follows
    receipt: Receipt


class _Trim(NamedTuple):
    """A game keeps only so many pages, since the rest do not follow from them."""

    game_id: str
    pages: int
    receipt: Receipt


class _ForgetGuests(NamedTuple):
    receipt: Receipt


_Change = _Page | _Trim | _ForgetGuests | Remember


class Writer(Output):
    """Changes wait in the order they were made, and all that are waiting go in one transaction.

    Any thread may `flush`. The folder is the caller's to close.
    """

    name = "journal"
    hears = (Keep, Remember)

    def __init__(
        self,
        folder: Folder,
        wall_clock: Callable[[], float] = time.time,
        *,
        after_game: Callable[[sqlite3.Connection], object] = lambda _db: False,
        opens: Callable[[Saved], bool] = lambda _saved: True,
        after_rename: Callable[[str, str], object] = lambda _old, _new: None,
    ) -> None:
        """`after_game` brings totals up to date, and returns whether it has more to do.

        `opens` says whether a game's pages make sense enough to be played on.
        `after_rename` has whatever is kept outside the journal follow a name. It may refuse.
        """
        self._folder = folder
        self._wall_clock = wall_clock
        self._after_game = after_game
        self._opens = opens
        self._after_rename = after_rename
        self._tell: Callable[[Cue], None] | None = None
        self._open_games: dict[str, _OpenGame] = {}  # by kind
        self._waiting: list[_Change] = []
        self._bytes = 0
        self._queueing = threading.Lock()  # never held over the disk
        self._saving = threading.RLock()
        self._failing = False
        self._uncounted = self._only_logged = self._unscrubbed = False
        self._now = 0

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell

    def vouches(self, cue: Cue) -> bool:
        return isinstance(cue, Keep | Remember)

    def note(self, cue: Cue) -> None:
        """Here rather than in `show`, so that a game opened in the same instant misses nothing."""
        if isinstance(cue, Remember):
            self._queue(cue)
        elif isinstance(cue, Keep):
            game = self._open_games.get(cue.heading.game)
            if game is None or game.id != cue.heading.id:
                game = self._open_games[cue.heading.game] = _OpenGame(cue.heading.id)
            after, text = game.last_page, json.encode(cue.page)
            game.last_page = text
            cover = store.Cover(cue.heading, int(self._wall_clock()))
            if self._bytes < MOST_WAITING:
                self._queue(_Page(game, cover, cue.number, text, cue.outcome, after, cue.receipt))
            else:
                cue.receipt.fail()

    def tick(self, now: int) -> int | None:
        self._now = now
        if not self.flush() or self._only_logged or self._unscrubbed:
            return now + RETRY
        return now if self._uncounted else None

    def close(self) -> None:
        self.flush()

    def flush(self) -> bool:
        """Save what is waiting now. Returns whether the disk took it."""
        with self._saving:
            saved = self._save()
            if saved:
                self._tidy()
            while self._tell and self._folder.news:
                self._tell(Notice(self._folder.news.pop(0)))
            return saved

    def forget_guests(self) -> bool:
        """Wipe every guest's name, which takes a while. False if it must wait for the disk."""
        self._queue(_ForgetGuests(Receipt(self._now)))
        return self.flush()

    def unfinished(self, kind: str, bots: bool) -> Saved | None:
        """The latest game of this kind, saved yet or not, if it was cut off.

        A party's finished heats hide nothing, so the family's own game outlasts the party.
        `bots` asks for a game with no people in it. For the game's own thread.
        """
        with self._queueing:  # before the file is read, so that no page slips between the two
            waiting = self._waiting.copy()
        saved = self._latest(waiting, kind, bots, guests=True)
        if saved and saved.heading.guests and not saved.cut_off:
            saved = self._latest(waiting, kind, bots, guests=False)
        if saved is None or not saved.cut_off:
            return None
        sound = saved.as_far_as(self._opens)
        if len(sound.pages) < len(saved.pages):
            self._trim(sound)
        if not sound.cut_off:
            return None
        self._open_games[kind] = _OpenGame(sound.heading.id, sound.pages[-1])
        return sound

    def _latest(self, waiting: list[_Change], kind: str, bots: bool, guests: bool) -> Saved | None:
        """As it will be stored. Some of what was waiting may be stored already."""
        saved = self._folder.latest(kind, bots, guests)
        for change in waiting:
            match change:
                case _Page(game, cover, number, text, outcome) if not game.broken:
                    heading = cover.heading
                    alike = (heading.game, cover.bots_only) == (kind, bots)
                    if saved and saved.heading.id == heading.id:
                        if _follows(change, saved):
                            pages, outcomes = [*saved.pages, text], [*saved.outcomes, outcome]
                            saved = Saved(saved.heading, pages, outcomes)
                    elif number == 0 and alike and (guests or not heading.guests):
                        saved = Saved(heading, [text], [outcome])
                case _Trim(game_id, count) if saved and saved.heading.id == game_id:
                    saved = saved.first(count)
                case Remember(renamed=(old, new)) if saved and new:
                    saved = replace(saved, heading=names.renamed(saved.heading, old, new))
        return saved

    def _trim(self, sound: Saved) -> None:
        if sound.pages:
            self._queue(_Trim(sound.heading.id, len(sound.pages), Receipt(self._now)))
            self._folder.news.append(
                _(
                    "The end of the unfinished game does not follow from its beginning, and is set "
                    "aside. The game goes on from the last point that is sound."
                )
            )
        else:
            self._folder.news.append(_("The unfinished game cannot be read. Start a new one."))
        self.flush()

    def _queue(self, change: _Change) -> None:
        with self._queueing:
            self._waiting.append(change)
            self._bytes += _size(change)

    def _save(self) -> bool:
        with self._queueing:
            changes = self._waiting.copy()
        if not changes:
            return True
        try:
            stored = self._folder.write(lambda db: self._store_all(db, changes))
        except (*TROUBLE, Refusal) as error:
            self._fail(error, changes)
            return False
        with self._queueing:
            del self._waiting[: len(changes)]
            self._bytes -= sum(map(_size, changes))
        if self._failing:
            self._failing = False
            self._folder.news.append(_("Games are being saved again."))
        for change, taken in zip(changes, stored, strict=True):
            if isinstance(change, Remember) and change.renamed:
                self._follow(*change.renamed)
            if taken:
                change.receipt.sign(self._now)
            elif isinstance(change, _Page):
                self._lose(change)
            if not isinstance(change, _Page) or change.outcome.over or change.outcome.abandoned:
                self._only_logged = True
                self._uncounted |= not isinstance(change, Remember) or bool(change.renamed)
            self._unscrubbed |= isinstance(change, _ForgetGuests)
        return True

    def _store_all(self, db: sqlite3.Connection, changes: list[_Change]) -> list[bool]:
        stored, refused = [], set()
        for change in changes:
            taken = True
            match change:
                case _Page(game, cover, number, text, outcome, after):
                    taken = not (game.broken or id(game) in refused) and store.add_page(
                        db, cover, number, text, outcome, after
                    )
                    if not taken:
                        refused.add(id(game))
                case _Trim(game_id, pages):
                    store.trim(db, game_id, pages)
                case _ForgetGuests():
                    names.wipe_guests(db)
                case Remember() if self._folder.memory_missed:
                    memory.keep(db, memory.with_stored_people(db, change.memory), change.renamed)
                case Remember():
                    memory.keep(db, change.memory, change.renamed)
            stored.append(taken)
        return stored

    def _follow(self, old: str, new: str) -> None:
        try:
            self._after_rename(old, new)
        except Refusal as refusal:
            self._folder.news.append(str(refusal))

    def _tidy(self) -> None:
        """After the signatures. Readers count for themselves what this has not."""
        with suppress(*TROUBLE):
            if self._uncounted:
                self._uncounted = False
                self._uncounted = bool(self._folder.write(self._after_game))
        with suppress(*TROUBLE):
            if self._unscrubbed:
                self._unscrubbed = not self._folder.scrub()
            if self._only_logged:
                self._only_logged = not self._folder.empty_log()

    def _fail(self, error: Exception, changes: list[_Change]) -> None:
        if not self._failing:
            self._failing = True
            self._folder.news.append(
                _(
                    "Games cannot be saved in {folder}: {cause}. Play goes on. "
                    "Free some space or make the folder writable, and saving will catch up.",
                    folder=self._folder.path,
                    cause=cause(error),
                )
            )
        for change in changes:
            if not change.receipt.failed:
                change.receipt.fail()
        # Each memory holds all that the one before it did, so they need not pile up.
        stale = [c for c in changes if isinstance(c, Remember) and not c.renamed][:-1]
        with self._queueing:
            self._waiting = [c for c in self._waiting if not any(c is old for old in stale)]

    def _lose(self, page: _Page) -> None:
        if not page.game.broken:
            page.game.broken = True
            self._folder.news.append(
                _("Part of this game was lost, so the rest of it cannot be saved.")
            )
        page.receipt.fail()


def _size(change: _Change) -> int:
    return len(change.text) if isinstance(change, _Page) else 0


def _follows(page: _Page, saved: Saved) -> bool:
    return page.number == len(saved.pages) and page.after in (None, saved.pages[-1])
