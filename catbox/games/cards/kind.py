"""Cats Chase Mice, as the rest of the box knows it."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from catbox.core.game import Context, Game, Opening
from catbox.core.inputs import check_names, tidy_name
from catbox.core.kind import Kind
from catbox.core.language import N_
from catbox.core.saved import Archive

if TYPE_CHECKING:
    from catbox.settings.model import Settings

_COMMANDS = {
    "cards": "catbox.games.cards.cli:cards_command",
    "deck": "catbox.games.cards.deck_command:deck_command",
}
_PAGES = {"/cards/": Path(__file__).parent / "page"}


class CatsChaseMice(Kind):
    key = "cards"
    title = N_("Cats Chase Mice")
    needs_screen = True
    commands = _COMMANDS
    pages = _PAGES

    @property
    def command(self) -> Any:
        from catbox.games.cards.play.commands import Command

        return Command

    @property
    def lines(self) -> Mapping[str, str]:
        from catbox.games.cards.text import LINES

        return LINES

    @property
    def sections(self) -> Mapping[str, Any]:
        from catbox.games.cards.rules.settings import CardSettings

        return {"cards": CardSettings}

    def host(self, context: Context, setup: Any, opening: Opening) -> Game:
        from catbox.games.cards.play.host import CardsHost

        return CardsHost(context, setup, opening)

    def setup(self, settings: "Settings") -> Any:
        from catbox.settings.reading import blaming

        names: list[str] = []
        for colour, chair in settings.cards.seats.items():
            names += [tidy_name(chair.name)] if chair.name else []
            with blaming("cards", "seats", colour, "name"):
                check_names(names)
        return settings.cards

    def archive(self) -> Archive:
        from catbox.games.cards.archive import ARCHIVE

        return ARCHIVE


KIND = CatsChaseMice()
