"""Playing cards at the keyboard: one question at a time, answered with a line."""

import os
import shlex
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from rich.console import Console

from catbox.core.cues import Cue, Language, Notice, Say, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import N_, _
from catbox.devices.console import line_for
from catbox.games.cards.play.view import Mine, View
from catbox.games.cards.terminal.questions import (
    Question,
    changes_nothing,
    command_for,
    plain,
    question,
)
from catbox.games.cards.terminal.table import picture
from catbox.runtime.loop import BUG, Box

LONGEST_LINE = 200


class CardTerminal(Output):
    """The card game in a terminal, run inline. It redraws in place, so no card stays in view."""

    name = "terminal"
    hears = (Say, Notice, Scene, Language)

    def __init__(self, box: Box, console: Console) -> None:
        self.view: View | None = None
        self._box, self._console = box, console
        self._mine = Mine()
        self._asked: Question | None = None
        self._story: deque[str] = deque(maxlen=6)
        self._typed: deque[str | None] = deque()
        self._drawn: object = None

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._console.set_alt_screen(True)

    def close(self) -> None:
        if self._console.is_alt_screen:
            self._console.set_alt_screen(False)

    def hear(self, line: str | None) -> None:
        """From any thread. None is the end of the input. A line waits for its question."""
        self._box.call(lambda: self._queue(line))

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Scene) and isinstance(view := cue.public, View):
            mine = cue.private.get(view.awaited[0]) if view.awaited else None
            self.view, self._mine = view, mine if isinstance(mine, Mine) else Mine()
            self._asked = question(view, self._mine)
            self._draw()
            self._answer()
        elif isinstance(cue, Language):
            self._story.clear()
        elif line := line_for(cue):
            self._tell(line)

    def _queue(self, line: str | None) -> None:
        if line and plain(line) in ("q", "quit") and not self._typed:
            self._box.stop()
        # At a keyboard, an Enter pressed too soon must not make a move that was never seen.
        elif self._asked or line is None or not self._console.is_terminal:
            self._typed.append(line)
            self._answer()

    def _answer(self) -> None:
        while self._typed and (asked := self._asked):
            line = self._typed.popleft()
            if not self._console.is_terminal:
                self._console.print(line or "")
            if line is None or plain(line) in ("q", "quit"):
                self._asked = None
                self._box.stop()
            elif plain(line) == "h":
                self._draw(self._hint(asked.player))
            else:
                self._obey(asked, line)

    def _hint(self, player: str | None) -> str:
        if hint := self._mine.hint:
            return hint.text
        asker = next((p for p in self.view.players if p.id == player), None) if self.view else None
        if not asker or asker.seat.hints:
            return _("There is no hint for this.")
        if asker.named:
            command = f"catbox family {shlex.quote(asker.name)} --hints"
            return _("Hints are off. For the next match: {command}", command=command)
        setting = {"setting": "hints = true", "heading": f"[cards.seats.{player}]"}
        return _("Hints are off. Set {setting} under {heading} in the settings.", **setting)

    def _obey(self, asked: Question, line: str) -> None:
        def refused(done: Future[bool]) -> None:
            if error := done.exception():
                self._asked = asked
                self._draw(str(error) if isinstance(error, Refusal) else _(BUG))
                self._answer()

        try:
            command = command_for(asked, line)
            if self.view and changes_nothing(command, self.view):
                raise Refusal(N_("That hand has those cards already."))
        except Refusal as refusal:
            self._draw(str(refusal))
        else:
            self._asked = self._drawn = None
            self._box.obey(command, asked.player).add_done_callback(refused)

    def _tell(self, line: str) -> None:
        self._story.append(line)
        if not self._console.is_terminal:
            self._console.print(line)

    def _draw(self, note: str = "") -> None:
        console, view, asked = self._console, self.view, self._asked
        if not view:
            return
        story = tuple(self._story) if console.is_terminal and not asked else ()
        drawn = (asked, view.spread, view.players, self._mine, story)
        if (drawn == self._drawn and not note) or not (asked or console.is_terminal):
            return
        self._drawn = drawn
        if console.is_terminal:
            console.clear()
        console.print(picture(view, asked.player if asked else None, self._mine))
        if console.is_terminal:
            console.print("", *self._story, "", sep="\n")
        if note:
            console.print(note, style="bold")
        if asked:
            console.print(f"{asked.text}\n> ", end="")


def listen(hear: Callable[[str | None], None]) -> None:
    """Pass on each typed line, from the descriptor: a thread in `sys.stdin` spoils the exit."""

    def read() -> None:
        rest = b""
        with suppress(OSError, ValueError, AttributeError):
            while chunk := os.read(sys.stdin.fileno(), 4096):
                *lines, rest = (rest[:LONGEST_LINE] + chunk).split(b"\n")
                for line in lines:
                    hear(line.decode("utf-8-sig", "replace"))
        if rest:
            hear(rest.decode("utf-8-sig", "replace"))
        hear(None)

    threading.Thread(target=read, name="keys", daemon=True).start()
