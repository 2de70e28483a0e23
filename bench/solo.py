"""Beat the clockwork Cat: how long a child of four, one of seven and an adult last.

Each is a bot on a whole box, with the voice at its real length. A player's first game starts from
nothing, and each later one from their best level so far.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from bench.figures import Figure, percentile
from catbox.core.cues import Happened
from catbox.core.interfaces import Output
from catbox.core.saved import Past
from catbox.core.time import SECOND
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from catbox.games.kitty.rules.record import as_announced
from tests.table import Table

PLAYERS, GAMES_EACH = 20, 10


class Game(NamedTuple):
    seconds: float
    level: int
    won_first_throw: bool


class Stopwatch(Output):
    hears = (Happened,)

    def __init__(self) -> None:
        self.times: dict[str, int] = {}

    def show(self, cue: Happened, now: int) -> None:
        self.times[cue.type] = now


def play(age: str, seed: int, best: int = 0) -> Game:
    watch, past = Stopwatch(), Past(most={"level": best} if best else {})
    settings = {"game": {"format": "solo"}, "players": {"red": "Tom"}}
    table = Table(
        settings | ({"handicaps": {"Tom": {"lag_ms": 300}}} if age == "four" else {}),
        outputs=[VirtualSpeaker(SoundSettings()), watch],
        bots=("cat", "red"),
        speeds={"red": age},
        once=True,
        seed=seed,
        pasts=lambda _: {each.id: past for each in table.box.home.family.people},
    )
    table.until(lambda: table.box.game.finished, 3600)
    card = as_announced(table.saved())
    seconds = (watch.times["game_over"] - watch.times["game_started"]) / SECOND
    return Game(seconds, card.standing.scores["red"], card.standings[1].scores["red"] > 0)


def games(age: str, players: int = PLAYERS, each: int = GAMES_EACH) -> Iterator[Game]:
    for player in range(players):
        best = 0
        for number in range(each):
            yield (game := play(age, player * each + number, best))
            best = max(best, game.level)


def measure(scratch: Path) -> Iterator[Figure]:
    for age in ("four", "seven", "adult"):
        played = list(games(age))
        lengths = [game.seconds for game in played]
        low, high = percentile(lengths, 0.1), percentile(lengths, 0.9)
        level = median(game.level for game in played)
        found = (
            f"{median(lengths):.0f} s   (8 in 10 from {low:.0f} to {high:.0f}; level {level:.0f})"
        )
        target = "8 in 10 from 60 to 180"
        yield Figure(f"{age}: a game lasts", found, target, low >= 60 and high <= 180)
        share = fmean(game.won_first_throw for game in played)
        found = f"{share:.1%} of {len(played)} games"
        yield Figure(f"{age}: wins the first throw", found, "at least 90%", share >= 0.9)
