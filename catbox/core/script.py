"""A game's running order, written top to bottom as a generator that yields what it waits for."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple, TypeVar

from msgspec import Struct

from catbox.core.cues import Notice, SavePage, Say
from catbox.core.game import Context
from catbox.core.language import _
from catbox.core.lines import Line
from catbox.core.receipt import Receipt
from catbox.core.saved import Heading, Outcome
from catbox.core.time import MS, SECOND

READING_TIME = 40 * MS  # for each letter, where nothing speaks
LONGEST_READ = 3 * SECOND
LONGEST_WORD = 2 * SECOND
LONGEST_LINE = 10 * SECOND  # one clip may be two sentences, in a slow voice
LONGEST_SAVE = 2 * SECOND


class Wait(NamedTuple):
    """Until the condition holds or the deadline comes, whichever is first."""

    until: Callable[[], object] | None = None
    deadline: int | None = None


T = TypeVar("T")
Script = Generator[Wait, None, T]


class Runner:
    """Plays one script at a time. Starting another drops the first wherever it stood."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._script: Script[None] | None = None
        self._wait = Wait()
        self._bug: Exception | None = None

    def start(self, script: Script[None] | None) -> None:
        if self._script:
            self._script.close()
        self._script, self._wait = script, Wait(deadline=self._context.now)

    def step(self) -> int | None:
        """A script's bug is raised at every later step too, or the game would stop unseen."""
        if self._bug:
            raise self._bug
        try:
            while self._script and self._is_over(self._wait):
                self._wait = next(self._script, Wait())
        except Exception as bug:
            self._bug = bug
            raise
        return self._wait.deadline if self._script else None

    def _is_over(self, wait: Wait) -> bool:
        if wait.deadline is not None and self._context.now >= wait.deadline:
            return True
        return bool(wait.until and wait.until())


def rest(context: Context, length: int) -> Script[None]:
    yield Wait(deadline=context.now + length)


def cut_short(script: Script[None], interrupted: Callable[[], object]) -> Script[None]:
    """Play a script to its end, or until something more pressing comes up."""

    def either(wait: Wait) -> Wait:
        return Wait(lambda: interrupted() or (wait.until and wait.until()), wait.deadline)

    with closing(script):
        while not interrupted() and (wait := next(script, None)):
            yield either(wait)


def signature(context: Context, receipt: Receipt, patience: int) -> Script[None]:
    """Wait for a promised receipt, but not for ever: no output may hold up a game."""
    try:
        if receipt.promised:
            yield Wait(lambda: receipt.settled, context.now + patience)
    finally:
        receipt.cancelled = receipt.at is None


def say(context: Context, line: Line, *, aside: bool = False) -> Script[None]:
    """Say a line and wait until it has been heard, or could have been read."""
    receipt = context.receipt()
    context.cue(Say(line.text, line.words, receipt, aside))
    if receipt.promised:
        patience = max(LONGEST_LINE, LONGEST_WORD * (len(line.words) + 1))
        yield from signature(context, receipt, patience)
    else:
        yield from rest(context, min(READING_TIME * len(line.text), LONGEST_READ))


def remark(context: Context, line: Line) -> None:
    """Say a line without waiting for it."""
    context.cue(Say(line.text, line.words, context.receipt()))


class PageWriter:
    """Numbers a game's pages and hands them to whatever keeps them."""

    def __init__(self, context: Context, heading: Heading, pages: int = 0) -> None:
        self.heading = heading
        self._context = context
        self.pages = pages
        self._last: Receipt | None = None

    def write(self, page: Struct, outcome: Outcome) -> None:
        self._last = self._context.receipt()
        self._context.cue(SavePage(self.heading, self.pages, page, outcome, self._last))
        self.pages += 1

    def durable(self) -> Script[None]:
        """Wait until all that was written would outlive a power cut. Announce only after this."""
        if (receipt := self._last) and receipt.promised:
            yield Wait(lambda: receipt.settled, receipt.issued + LONGEST_SAVE)
            if not receipt.settled:
                self._context.cue(Notice(_("The disk is slow to save the game. Play goes on.")))
            self._last = None
