"""The games that were played, newest first."""

import time
from itertools import islice
from pathlib import Path

from msgspec import Struct

from catbox.journal import store
from catbox.journal.database import leaving_out, reading
from catbox.journal.names import seats_of

# A Pi with no network wakes in 1970, and no catbox was running before 2024.
_BELIEVABLE = range(1_704_067_200, 2**33)


class Standing(Struct, frozen=True):
    id: str
    name: str
    score: int | None
    winner: bool
    bot: bool
    nickname: str | None = None  # what the table called a player who has no name

    @property
    def shown(self) -> str:
        return self.nickname or self.name


class Summary(Struct, frozen=True):
    number: int  # the order of play, whatever the clock said
    id: str
    game: str
    started: str | None  # local time in ISO 8601; None where the clock was not set
    state: str  # finished, unfinished or abandoned
    bots: bool  # no person played
    players: tuple[Standing, ...]
    guests: bool = False  # a party's heat


def date_label(seconds: int) -> str | None:
    if seconds not in _BELIEVABLE:
        return None
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(seconds))


def summarise(game: store.StoredGame) -> Summary:
    cover, outcome, heading = game.cover, game.outcome, game.cover.heading
    return Summary(
        number=game.number,
        id=heading.id,
        game=heading.game,
        started=date_label(cover.started),
        state="finished" if outcome.over else "abandoned" if outcome.abandoned else "unfinished",
        bots=cover.bots_only,
        players=tuple(
            Standing(
                id=player,
                name=name,
                score=outcome.scores.get(player),
                winner=outcome.over and player in outcome.winners,
                bot=player in heading.bots,
                nickname=None if heading.players[player] else heading.nicknames.get(player),
            )
            for player, name in heading.plain_names().items()
        ),
        guests=heading.guests,
    )


def _on_record(cover: store.Cover, name: str) -> bool:
    return not cover.heading.guests and bool({*seats_of(cover, name)} - {*cover.heading.bots})


def history(
    data: Path | None,
    *,
    limit: int | None = 20,
    before: int | None = None,
    bots: bool = True,
    player: str | None = None,
) -> list[Summary]:
    """`before` is a game's number, to page back from. `bots=False` leaves out bots' own games.

    `player` keeps only the games that are on that person's record.
    """
    last = store.LAST_NUMBER if before is None else min(max(before - 1, 0), store.LAST_NUMBER)
    with reading(data) as db:
        games = store.games(
            db, "number <= ? AND bots <= ?", last, bots, leave_out=leaving_out(data)
        )
        if player is not None:
            games = (game for game in games if _on_record(game.cover, player))
        return [summarise(game) for game in islice(games, limit)]
