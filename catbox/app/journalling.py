"""What the journal must ask of the games, which it does not know. They are imported when asked."""

import logging
import sqlite3

from catbox.core.saved import Saved
from catbox.devices.audio.own_voice import OwnVoice
from catbox.journal.folder import Folder
from catbox.journal.writer import Writer

_log = logging.getLogger(__name__)


def writer_for(folder: Folder) -> Writer:
    return Writer(
        folder, after_game=_count, opens=_opens, after_rename=OwnVoice(folder.path).rename
    )


def _count(db: sqlite3.Connection) -> bool:
    from catbox.games.kitty.history.statistics import catch_up

    return catch_up(db)


def _opens(saved: Saved) -> bool:
    try:
        if saved.heading.game == "kitty":
            from catbox.games.kitty.history.announced import plays_on

            return plays_on(saved)
        from catbox.games.cards.rules.match import Match

        return Match.replay(saved).outcome().scores == saved.outcomes[-1].scores
    except Exception:  # a wrong record can fail in any way, and must not stop the box
        _log.debug("%d pages of the unfinished game fail.", len(saved.pages), exc_info=True)
        return False
