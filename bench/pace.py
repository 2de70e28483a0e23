"""How long a throw takes, roll to roll, with the voice at its real length and the Cat changing."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from bench.figures import Figure
from catbox.core.cues import Happened
from catbox.core.inputs import SEATS
from catbox.core.interfaces import Output
from catbox.core.time import SECOND
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from tests.table import Table

MATCHES = 30
TARGETS = {4: 15, 7: 18}  # seconds, by the number of players
FAMILY = {"green": "seven", "yellow": "four"}


class Stopwatch(Output):
    hears = (Happened,)

    def __init__(self) -> None:
        self.rolls: list[int] = []

    def show(self, cue: Happened, now: int) -> None:
        if cue.type == "roll":
            self.rolls.append(now)


def seconds_a_throw(
    players: int, matches: int, style: str = "brisk", family: bool = False
) -> float:
    lengths = []
    for seed in range(matches):
        watch = Stopwatch()
        table = Table(
            {"pace": {"style": style}, "handicaps": {"yellow": {"lag_ms": 360}} if family else {}},
            outputs=[VirtualSpeaker(SoundSettings()), watch],
            bots=SEATS[:players],
            speeds=FAMILY if family else {},
            once=True,
            seed=seed,
        )
        table.until(lambda table=table: table.box.game.finished, 3600)
        lengths.append((watch.rolls[-1] - watch.rolls[0]) / (len(watch.rolls) - 1) / SECOND)
    return fmean(lengths)


def measure(scratch: Path) -> Iterator[Figure]:
    for players, most in TARGETS.items():
        mean = seconds_a_throw(players, MATCHES)
        found = f"{mean:.1f} s a throw over {MATCHES} matches"
        yield Figure(f"brisk pace, {players} players", found, f"at most {most} s", mean <= most)
    mean = seconds_a_throw(4, MATCHES, family=True)
    yield Figure("brisk pace, 2 adults, 2 children, the bell", f"{mean:.1f} s a throw")
    yield Figure("gentle pace, 4 players", f"{seconds_a_throw(4, 5, 'gentle'):.1f} s a throw")
