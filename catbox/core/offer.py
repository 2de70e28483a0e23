"""An unfinished game, offered to be carried on. Every game that can be resumed uses this."""

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.game import Context
from catbox.core.saved import Heading, Outcome, Saved
from catbox.core.script import PageWriter


class Offer:
    """It stands until the game is taken up or turned down. Dropping it leaves it for next time."""

    def __init__(self, context: Context, saved: Saved) -> None:
        self._context, self._saved = context, saved

    @property
    def heading(self) -> Heading:
        """With the names as they are now."""
        return self._context.home.family.labelled(self._saved.heading)

    @property
    def saved(self) -> Saved:
        return replace(self._saved, heading=self.heading)

    def turn_down(self, last_page: Struct, outcome: Outcome) -> None:
        """Close the game's record, so that it is never offered again."""
        writer = PageWriter(self._context, self.heading, len(self._saved.pages))
        writer.write(last_page, replace(outcome, abandoned=not outcome.over, untold=False))
