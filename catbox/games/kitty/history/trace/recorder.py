"""`catbox play --record`: writes each game to a trace file as it is played."""

from pathlib import Path
from typing import TextIO

from catbox.core.cues import Cue, SavePage
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.saved import Saved
from catbox.games.kitty.history.trace import writing
from catbox.games.kitty.rules.record import Page, pages_of
from catbox.journal.files import check_ending


class Recorder(Output):
    """The first game goes in the file named; later ones beside it, as game-2.csv and so on."""

    name = "recording"
    hears = (SavePage,)

    def __init__(self, path: Path) -> None:
        self.resumable: Saved | None = None  # its earlier pages, should that game be carried on
        self._path = path
        self._games = 0
        self._game_id: str | None = None
        self._file: TextIO | None = None
        self._last: list[Page] = []
        check_ending(path, ".csv")
        try:
            path.open("a").close()
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}. Choose another.") from None

    def show(self, cue: Cue, now: int) -> None:
        if not isinstance(cue, SavePage) or not isinstance(cue.page, Page):
            return
        if cue.heading.id != self._game_id:
            if cue.outcome.abandoned and not cue.page.events:  # an offer that was turned down
                return
            self._begin(cue)
        if self._file:
            self._file.write(writing.body(cue.page))
            self._file.flush()
            self._last = [cue.page]

    def close(self) -> None:
        if file := self._file:
            self._file = None
            with file:
                file.write(writing.ending(self._last))

    def _begin(self, keep: SavePage) -> None:
        self.close()
        self._game_id, self._games = keep.heading.id, self._games + 1
        path = self._path
        if self._games > 1:
            path = path.with_stem(f"{path.stem}-{self._games}")
        self._file = path.open("w", encoding="utf-8", newline="")
        self._file.write(writing.opening(keep.heading))
        if self.resumable and self.resumable.heading.id == keep.heading.id:
            self._file.writelines(map(writing.body, pages_of(self.resumable)))
