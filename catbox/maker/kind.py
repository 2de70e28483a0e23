"""A game from another package, as the rest of the box knows it."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from catbox.core.debounce import Sensor
from catbox.core.game import Context, Game, Opening
from catbox.core.inputs import COLOURS
from catbox.core.kind import Kind
from catbox.core.lines import clips_of
from catbox.maker.commands import Command
from catbox.maker.host import LINES, MatGameHost
from catbox.maker.table import Steps, Table

if TYPE_CHECKING:
    from catbox.settings.model import Settings


class MatGame(Kind):
    """A game for the mice on the mat. The entry point `catbox.games` names one, by its `key`.

    `play` is a generator function that plays one game. `lines` are what it may say, by name.
    """

    command = Command

    def __init__(
        self, key: str, title: str, play: Callable[[Table], Steps], lines: Mapping[str, str]
    ) -> None:
        if wrong := [name for name in (key, *lines) if not re.fullmatch("[a-z_]{1,20}", name)]:
            raise ValueError(f"{wrong[0]!r} must be 1 to 20 small letters or underscores")
        self.key, self.title, self.play = key, title, play
        self.pages = {f"/games/{key}/": Path(__file__).with_name("page")}
        self._lines = {f"{key}_title": title} | {f"{key}.{k}": text for k, text in lines.items()}
        clips_of(self._lines)  # raises for a stray brace, so that the game is left out at the start

    @property
    def lines(self) -> Mapping[str, str]:
        return LINES | self._lines

    def setup(self, settings: "Settings") -> dict[str, Sensor]:
        from catbox.devices.pins.settings import Input

        return {name: settings.inputs.get(name, Input()).timing(name) for name in COLOURS}

    def host(self, context: Context, setup: Any, opening: Opening) -> Game:
        return MatGameHost(self, context, setup, opening)
