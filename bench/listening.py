"""The Cat calling aloud, with voices that nothing was tuned on. See docs/listening.md."""

import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.figures import Figure, percentile
from bench.listening_games import MICE, VOICES, Scene, cast_of, throw_of
from catbox.core.inputs import BOWL, MICROPHONE, Edge
from catbox.core.time import MS, SECOND, to_ms
from catbox.devices.audio.samples import RATE, length_of
from catbox.devices.microphone.listener import Listener
from catbox.devices.microphone.live import READ_EVERY
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.recogniser import Recogniser
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import News, Timeline
from catbox.games.kitty.rules.verdicts import Throw

HONEST, CHEATING = 108, 60  # throws, for each group
SETUP = Setup(Rules(caller="voice"))
PIECE = READ_EVERY * RATE // SECOND


def refereed(scene: Scene, recogniser: Recogniser) -> tuple[News | None, int]:
    """The first news, and when it came. Sound arrives as it does live, and work takes CPU time."""
    timeline, listener = Timeline(SETUP, MICE), Listener(recogniser, length_of)
    timeline.add([Edge(0, MICROPHONE, True), *scene.table])
    now = 0
    for start in range(0, len(scene.sound), PIECE):
        now, began = max(now, length_of(start + PIECE)), time.process_time_ns()
        listener.add(scene.sound[start : start + PIECE])
        timeline.add(listener.heard())
        news = timeline.advance(listener.upto)
        now += time.process_time_ns() - began
        if news:
            return news[0], now
    return None, now


def truth_of(scene: Scene) -> Throw:
    timeline = Timeline(Setup(), MICE)
    timeline.add([*scene.table, *scene.calls])
    timeline.stop(None)
    return timeline.card.throws[0]


def rulings(throw: Throw) -> list[tuple[str, str]]:
    return sorted((verdict.seat, verdict.ruling) for verdict in throw.verdicts)


def outcome(scene: Scene, news: News | None) -> str:
    if not isinstance(news, Throw):
        return "played again" if news else "left open"
    if rulings(news) == rulings(truth_of(scene)):
        return "right"
    return "Cat fined" if news.verdicts[-1].ruling == "early_bowl" else "wrong"


def share(measure: str, results: Iterable[str], good: str, least: int) -> Figure:
    counts = Counter(results)
    percent = 100 * counts[good] / counts.total()
    found = f"{percent:.1f}%   ({', '.join(f'{n} {what}' for what, n in counts.most_common())})"
    return Figure(measure, found, f"at least {least}%" if least else "", percent >= least)


def figures_of(group: str, recogniser: Recogniser, *, tuning: bool = False) -> Iterator[Figure]:
    cast, outcomes, zeros, waits = cast_of(group, tuning=tuning), [], [], []
    for seed in range(HONEST):
        scene = throw_of(cast, seed, honest=True)
        news, at = refereed(scene, recogniser)
        outcomes.append(outcome(scene, news))
        zero = news.zero if isinstance(news, Throw) else None
        close = zero is not None and abs(zero - scene.calls[-1].at) <= 30 * MS
        zeros.append("within" if close else "not")
        waits += [at - e.at for e in scene.table if e == Edge(e.at, BOWL, True) and news]
    yield share(f"{group}: every verdict right", outcomes, "right", 98)
    cheats = (
        refereed(throw_of(cast, seed, honest=False), recogniser)[0] for seed in range(CHEATING)
    )
    yield share(f"{group}: early bowls caught", map(_cats_fate, cheats), "early_bowl", 70)
    yield share(f"{group}: time zero within 30 ms", zeros, "within", 90 * (group == "adults"))
    found = f"{to_ms(percentile(waits, 0.5)):.0f} ms at the median, {to_ms(max(waits)):.0f} at most"
    yield Figure(f"{group}: landing to verdict", found, "under 700 ms", max(waits) < 700 * MS)


def _cats_fate(news: News | None) -> str:
    if isinstance(news, Throw):
        return "early_bowl" if news.verdicts[-1].ruling == "early_bowl" else "taken for One"
    return "played again"


def footprint(scratch: Path) -> Iterator[Figure]:
    """In a process of its own, since building the games takes more memory than hearing them."""
    cast, room = cast_of("children"), scratch / "room.raw"
    room.write_bytes(b"".join(throw_of(cast, n, honest=True).sound.tobytes() for n in range(12)))
    command = [sys.executable, "-m", "bench.listening_load", str(room)]
    core, memory = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    yield Figure("listening: share of one core", f"{core:.1%}", "under 15%", core < 0.15)
    yield Figure("listening: peak memory", f"{memory:.0f} MiB", "under 200 MiB", memory < 200)


def measure(scratch: Path) -> Iterator[Figure]:
    if not VOICES.is_dir():
        yield Figure("listening", "not measured: the recorded voices in ../shared are not here")
        return
    recogniser = load_recogniser(MicrophoneSettings())
    for group in ("children", "adults"):
        yield from figures_of(group, recogniser)
    yield from footprint(scratch)
