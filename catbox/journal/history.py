"""The games that were played, newest first."""

import time
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.catalogue import kinds
from catbox.core.inputs import SEATS
from catbox.core.language import _
from catbox.core.lines import seat_name
from catbox.core.saved import Heading, Saved
from catbox.journal import store
from catbox.journal.database import leaving_out, reading

# A Pi with no network wakes in 1970, and no catbox was running before 2024.
_BELIEVABLE = range(1_704_067_200, 2**33)


class PlayerSummary(Struct, frozen=True):
    id: str
    name: str
    score: int | None
    winner: bool
    bot: bool
    nickname: str | None = None  # what the table called a player who has no name

    @property
    def shown(self) -> str:
        is_seat = self.name == self.id and self.id in SEATS
        return self.nickname or (seat_name(self.id) if is_seat else self.name)


class Summary(Struct, frozen=True):
    number: int  # the order of play, whatever the clock said
    id: str
    game: str
    title: str
    started: str | None  # local time in ISO 8601; None where the clock was not set
    state: str  # finished, unfinished or abandoned
    bots: bool  # no person played
    players: tuple[PlayerSummary, ...]
    guests: bool  # a party's heat
    level: int | None  # reached in a solo game


def date_label(seconds: int) -> str | None:
    if seconds not in _BELIEVABLE:
        return None
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(seconds))


def as_spoken(heading: Heading) -> Heading:
    """For a page: each player with no name gets what the table called them, in its language."""
    called = {seat: seat_name(seat) for seat in heading.players if seat in SEATS}
    called |= {seat: _(nickname) for seat, nickname in heading.nicknames.items()}
    return replace(heading, players=replace(heading, nicknames=called).shown_names())


def summarise(game: store.StoredGame, spoken: bool = False) -> Summary:
    heading, outcome = as_spoken(game.heading) if spoken else game.heading, game.outcome
    return Summary(
        number=game.number,
        id=heading.id,
        game=heading.game,
        title=_(kinds()[heading.game].title) if heading.game in kinds() else heading.game,
        started=date_label(game.started),
        state="finished" if outcome.over else "abandoned" if outcome.abandoned else "unfinished",
        bots=heading.bots_only,
        players=tuple(
            PlayerSummary(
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
        level=outcome.level,
    )


def history(
    data: Path | None,
    *,
    limit: int | None = 20,
    before: int | None = None,
    bots: bool = True,
    player: str | None = None,
    spoken: bool = False,
) -> list[Summary]:
    """Summaries of games, newest first.

    `before` is a game's number, to page back from. `bots=False` leaves out bots' own games.
    `player` is a person's id or name, or a seat, and keeps only the games on that record.
    """
    last = store.LAST_NUMBER if before is None else min(max(before - 1, 0), store.LAST_NUMBER)
    with reading(data) as db:
        games = store.games(
            db, "number <= ? AND bots <= ?", last, bots, leave_out=leaving_out(data)
        )
        if player is not None:
            family = store.family(db)
            known = family.get(player) or family.get(player, "former")
            who = known.id if known else "seat:" + player.removeprefix("seat:").lower()
            games = (game for game in games if who in game.heading.on_record().values())
        return [summarise(game, spoken) for game in islice(games, limit)]


def saved_game(data: Path | None, game_id: str) -> Saved | None:
    with reading(data) as db:
        game = next(store.games(db, "id = ?", game_id), None)
        return store.saved(db, game) if game else None
