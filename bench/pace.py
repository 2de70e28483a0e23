"""How long a throw takes, roll to roll, with the voice at its real length and the Cat changing."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from bench.figures import Figure
from catbox.core.cues import Happened
from catbox.core.inputs import SEATS
from catbox.core.interfaces import Output
from catbox.core.saved import Past
from catbox.core.time import SECOND
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from catbox.games.kitty.rules.record import as_announced
from tests.table import Table

MATCHES = 30
TARGETS = {4: 15, 7: 18}  # seconds, by the number of players
NAMES = ("Mum", "Dad", "Tom", "Ada", "Gran", "Sam", "Isla")
FAMILY = {"green": "seven", "yellow": "four"}


class Stopwatch(Output):
    hears = (Happened,)

    def __init__(self) -> None:
        self.rolls: list[int] = []

    def show(self, cue: Happened, now: int) -> None:
        if cue.type == "roll":
            self.rolls.append(now)


def seconds_a_throw(
    players: int,
    matches: int,
    settings: Mapping[str, Any] = {},
    speeds: Mapping[str, str] = {},
    remembered: bool = False,
) -> float:
    """If `remembered`, everyone has only the match before for a past, so bests are common."""
    lengths, pasts, memory = [], dict[str, Past](), None
    names = {"players": dict(zip(SEATS[:players], NAMES, strict=False))} if remembered else {}
    for seed in range(matches):
        watch = Stopwatch()
        table = Table(
            {**settings, **names},
            outputs=[VirtualSpeaker(SoundSettings()), watch],
            bots=SEATS[:players],
            speeds=dict(speeds),
            once=True,
            seed=seed,
            pasts=lambda _: pasts,
            memory=memory,
        )
        table.until(lambda table=table: table.box.game.finished, 3600)
        lengths.append((watch.rolls[-1] - watch.rolls[0]) / (len(watch.rolls) - 1) / SECOND)
        card, memory = as_announced(table.saved()), table.box.home.memory
        for player, person_id in card.setup.people.items():
            escapes = [ms for throw in card.throws for ms in throw.escapes_ms(player)]
            pasts[person_id] = Past(least={"escape_ms": min(escapes, default=0)})
    return fmean(lengths)


def measure(scratch: Path) -> Iterator[Figure]:
    for players, most in TARGETS.items():
        mean = seconds_a_throw(players, MATCHES)
        found = f"{mean:.1f} s a throw over {MATCHES} matches"
        yield Figure(f"brisk pace, {players} players", found, f"at most {most} s", mean <= most)
        if players == 4:
            more = mean - seconds_a_throw(4, MATCHES, {"game": {"look_ms": 0}})
            yield Figure("the second look adds", f"{more:.2f} s", "at most 0.5 s", more <= 0.5)
        mean = seconds_a_throw(players, MATCHES, remembered=True)
        found = f"{mean:.1f} s a throw"
        yield Figure("the same, with bests said aloud", found, f"at most {most} s", mean <= most)
    mean = seconds_a_throw(4, MATCHES, {"handicaps": {"yellow": {"lag_ms": 360}}}, FAMILY)
    yield Figure("brisk pace, 2 adults, 2 children, the bell", f"{mean:.1f} s a throw")
    mean = seconds_a_throw(4, 5, {"pace": {"style": "gentle"}})
    yield Figure("gentle pace, 4 players", f"{mean:.1f} s a throw")
