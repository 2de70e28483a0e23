"""The outputs that write to the journal: one makes each page durable, one keeps backups."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from catbox.core.cues import Cue, Forgotten, Notice, Remember, Rerecorded, SavePage
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import N_, _
from catbox.core.receipt import Receipt
from catbox.core.saved import Outcome, Past, Saved
from catbox.core.time import SECOND
from catbox.journal import copies, store, tallies
from catbox.journal.database import TROUBLE, cause
from catbox.journal.folder import CHECKED_AT_START, Folder

MOST_WAITING = 4 * 2**20  # bytes of pages held for a disk that may come back
RETRY = 15 * SECOND
EVENING = 6 * 3600  # seconds
BACKUP_RATE = 20_000  # bytes a second at most, to spare an SD card
_TRIMMED = N_(
    "The end of the unfinished game does not follow from its beginning, and is set "
    "aside. The game goes on from the last point that is sound."
)
_UNREADABLE = N_("The unfinished game cannot be read. Start a new one.")
_TIME_SERVICE = Path("/run/systemd/timesync")

_log = logging.getLogger(__name__)


class _OpenGame(Struct):
    """What the writer knows of the game that is being played."""

    id: str
    last_page: bytes | None = None
    broken: bool = False  # a page was refused, so no later one follows


class _Page(NamedTuple):
    game: _OpenGame
    row: store.GameRow
    number: int
    text: bytes
    outcome: Outcome
    after: bytes | None  # the page that it follows
    receipt: Receipt


class Writer(Output):
    """The output that saves games and the memory. All that is waiting goes in one transaction.

    Any thread may `flush`. The folder is the caller's to close.
    """

    name = "journal"
    hears = (SavePage, Remember, Forgotten)

    def __init__(self, folder: Folder, wall_clock: Callable[[], float] = time.time) -> None:
        self._folder = folder
        self._wall_clock = wall_clock
        self._tell: Callable[[Cue], None] | None = None
        self._open_games: dict[str, _OpenGame] = {}  # by kind
        self._pages: list[_Page] = []
        self._memories: list[Remember] = []
        self._forgetting: list[Forgotten] = []
        self._bytes = 0
        self._queueing = threading.Lock()  # never held over the disk
        self._saving = threading.RLock()
        self._failing = self._only_logged = False
        self._last_at_start = folder.read(store.last_number, 0)
        self._uncounted = self._last_at_start > 0
        self._now = 0

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell

    def will_sign(self, cue: Cue) -> bool:
        return isinstance(cue, self.hears)

    def note(self, cue: Cue) -> None:
        """Queue a change. `show` would be too late for a game opened in the same instant."""
        if isinstance(cue, Remember):
            self._memories.append(cue)
        elif isinstance(cue, Forgotten):
            self._forgetting.append(cue)
        elif isinstance(cue, SavePage):
            game = self._open_games.get(cue.heading.game)
            if game is None or game.id != cue.heading.id:
                game = self._open_games[cue.heading.game] = _OpenGame(cue.heading.id)
            after, text = game.last_page, json.encode(cue.page)
            game.last_page = text
            row = store.GameRow(cue.heading, int(self._wall_clock()))
            if self._bytes < MOST_WAITING:
                page = _Page(game, row, cue.number, text, cue.outcome, after, cue.receipt)
                with self._queueing:
                    self._pages.append(page)
                    self._bytes += len(text)
            else:
                cue.receipt.fail()

    def tick(self, now: int) -> int | None:
        self._now = now
        if not self.flush():
            return now + RETRY
        if self._uncounted or self._forgetting:
            return now if self._uncounted else now + SECOND
        return now + RETRY if self._only_logged else None

    def close(self) -> None:
        self.flush()

    def flush(self) -> bool:
        """Save what is waiting now. Returns whether the disk took it."""
        with self._saving:
            forgetting = self._forgetting.copy()  # first, so that what came before it is saved
            if saved := self._save() and self._forget(forgetting):
                self._tidy()
            while self._tell and self._folder.news:
                self._tell(Notice(self._folder.news.pop(0)))
            return saved

    def pasts(self, kind: str, game_id: str | None) -> dict[str, Past] | None:
        """Each person's record by id, less the game in hand. None if it cannot be known now."""
        now = int(self._wall_clock())
        # With no network, a Pi's clock goes on from when it was switched off, however long ago.
        unset = _TIME_SERVICE.exists() and not (_TIME_SERVICE / "synchronized").exists()
        tonight, after = range(now - EVENING, now + EVENING), self._last_at_start if unset else 0
        return self._folder.read(lambda db: tallies.pasts(db, kind, game_id, tonight, after), None)

    def unfinished(self, kind: str, bots: bool) -> Saved | None:
        """The latest game of this kind, saved yet or not, if it was cut off.

        A party's finished heats hide nothing, so the family's own game outlasts the party.
        `bots` asks for a game with no people in it. For the game's own thread.
        """
        saved = self.latest(kind, bots, guests=True)
        if saved and saved.heading.guests and not saved.cut_off:
            saved = self.latest(kind, bots)
        if saved is None or not saved.cut_off:
            return None
        sound = saved.as_far_as(_adds_up)
        if (len(sound.pages) < len(saved.pages) and not self._trim(sound)) or not sound.cut_off:
            return None
        self._open_games[kind] = _OpenGame(sound.heading.id, sound.pages[-1])
        return sound

    def latest(self, kind: str, bots: bool = False, guests: bool = False) -> Saved | None:
        """As `store.latest`, with any pages that have yet to be saved."""
        with self._queueing:  # before the file is read, so that no page slips between the two
            pages, memories = self._pages.copy(), self._memories.copy()
        saved = self._folder.read(lambda db: store.latest(db, kind, bots, guests), None)
        for page in (page for page in pages if not page.game.broken):
            heading = page.row.heading
            alike = (heading.game, heading.bots_only) == (kind, bots)
            if saved and saved.heading.id == heading.id:
                if page.number == len(saved.pages) and page.after in (None, saved.pages[-1]):
                    texts, outcomes = [*saved.pages, page.text], [*saved.outcomes, page.outcome]
                    saved = Saved(saved.heading, texts, outcomes)
            elif page.number == 0 and alike and (guests or not heading.guests):
                saved = Saved(heading, [page.text], [page.outcome])
        if saved and memories:
            people = store.by_id(memories[-1].memory.family)
            saved = replace(saved, heading=store.labelled(saved.heading, people))
        return saved

    def _trim(self, sound: Saved) -> bool:
        """Drop the pages after these. False if the game cannot be carried on."""
        trimmed = False
        with suppress(*TROUBLE, Refusal):
            if sound.pages and self.flush():
                self._folder.write(lambda db: store.trim(db, sound.heading.id, len(sound.pages)))
                trimmed = True
        self._folder.news.append(_(_TRIMMED if trimmed else _UNREADABLE))
        self.flush()
        return trimmed

    def _save(self) -> bool:
        with self._queueing:
            pages, memories = self._pages.copy(), self._memories.copy()
        if not (pages or memories):
            return True
        try:
            stored = self._folder.write(lambda db: _store(db, memories, pages))
        except (*TROUBLE, Refusal) as error:
            self._fail(error, [*memories, *pages])
            del self._memories[: len(memories[:-1])]  # the last holds all that these did
            return False
        with self._queueing:
            del self._pages[: len(pages)], self._memories[: len(memories)]
            self._bytes -= sum(len(page.text) for page in pages)
        if self._failing:
            self._failing = False
            self._folder.news.append(_("Games are being saved again."))
        for memory in memories:
            memory.receipt.sign(self._now)
            self._only_logged = True
        for page, taken in zip(pages, stored, strict=True):
            if taken:
                page.receipt.sign(self._now)
            else:
                self._lose(page)
            if page.outcome.over or page.outcome.abandoned:
                self._only_logged = self._uncounted = True
        return True

    def _forget(self, cues: list[Forgotten]) -> bool:
        """Forget these people, or put it off for a reader. False if the disk has failed."""
        try:
            if cues and self._folder.forget([each for cue in cues for each in cue.people]):
                del self._forgetting[: len(cues)]
                for cue in cues:
                    cue.receipt.sign(self._now)
        except (*TROUBLE, Refusal) as error:
            self._fail(error, cues)
            return False
        return True

    def _tidy(self) -> None:
        """Count finished games and empty SQLite's log, which no receipt has to wait for."""
        with suppress(*TROUBLE):
            if self._uncounted:
                self._uncounted = False
                self._uncounted = self._folder.write(tallies.catch_up)
            # SQLite drops whatever follows a bad bit in its log, so no finished game stays there.
            if self._only_logged:
                self._only_logged = not self._folder.empty_log()

    def _fail(self, error: Exception, changes: Sequence[_Page | Remember | Forgotten]) -> None:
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

    def _lose(self, page: _Page) -> None:
        if not page.game.broken:
            page.game.broken = True
            self._folder.news.append(
                _("Part of this game was lost, so the rest of it cannot be saved.")
            )
        page.receipt.fail()


class Backups(Output):
    """Makes a rolling backup soon after a game or a change, on a thread that no page waits for."""

    name = "journal"
    hears = (SavePage, Remember, Rerecorded)

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._rested = 0
        self._due: int | None = None

    def open(self, tell: Callable[[Cue], None]) -> None:
        """Make one now if the journal was upgraded, or the plug pulled before one was due."""
        if self._size() and not copies.is_backed_up(self._folder.journal):
            self._due = 0

    def show(self, cue: Cue, now: int) -> None:
        if self._due is None and (not isinstance(cue, SavePage) or cue.outcome.over):
            self._due = max(now + 5 * SECOND, self._rested)

    def tick(self, now: int) -> int | None:
        if self._due is not None and now >= self._due:
            self._due = None
            self._folder.back_up()
            self._rested = now + max(60, self._size() // BACKUP_RATE) * SECOND
        return self._due

    def close(self) -> None:
        if self._due is not None and self._size() <= CHECKED_AT_START:
            self._folder.back_up()

    def _size(self) -> int:
        with suppress(OSError):
            return self._folder.journal.stat().st_size
        return 0


def _adds_up(saved: Saved) -> bool:
    try:
        return tallies.archive_of(saved.heading.game).adds_up(saved)
    except Exception:  # a wrong record can fail in any way, and must not stop the box
        _log.debug("%d pages of the unfinished game fail.", len(saved.pages), exc_info=True)
        return False


def _store(db: sqlite3.Connection, memories: list[Remember], pages: list[_Page]) -> list[bool]:
    """Returns whether each page was taken. People go first, since a new game refers to them."""
    for each in memories:
        store.put_memory(db, each.memory)
    stored, refused = [], set()
    for game, row, number, text, outcome, after, _receipt in pages:
        follows = not (game.broken or id(game) in refused)
        stored.append(follows and store.add_page(db, row, number, text, outcome, after))
        if not stored[-1]:
            refused.add(id(game))
    return stored
