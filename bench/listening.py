"""The Cat calling aloud, with voices that nothing was fitted on. See docs/listening.md."""

import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bench import family
from bench.figures import Figure, percentile
from bench.listening_games import Scene, throw_of, with_a_family
from bench.listening_voices import ARABIC, VOICES, cast_of
from catbox.core.inputs import BOWL, MICROPHONE, Edge, Heard
from catbox.core.time import MS, SECOND, to_ms
from catbox.devices.audio.samples import RATE, length_of
from catbox.devices.microphone.learning import Learnt
from catbox.devices.microphone.listener import Listener
from catbox.devices.microphone.live import READ_EVERY
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.recogniser import Recogniser
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import News, Timeline
from catbox.games.kitty.rules.verdicts import Throw
from catbox.games.kitty.rules.voice_referee import witnessed_one

HONEST, CHEATING = 216, 120  # throws, for each group
LESSONS = 10  # throws, of which one has an early bowl
REACHES_MS = (250, 400)  # for a hand to come down from the head; assumed
SETUP = Setup(Rules(caller="voice"))
PIECE = READ_EVERY * RATE // SECOND


class Hearing(NamedTuple):
    scene: Scene  # with no sound, to spare memory
    words: list[Heard]
    news: News | None


def hear(scene: Scene, listener: Listener) -> Hearing:
    listener.add(scene.sound)
    return ruled(scene._replace(sound=scene.sound[:0].copy()), list(listener.heard()))


def ruled(scene: Scene, words: list[Heard]) -> Hearing:
    timeline = Timeline(SETUP, scene.mice)
    timeline.add([Edge(0, MICROPHONE, True), *scene.table, *words])
    return Hearing(scene, words, next(iter(timeline.advance(60 * SECOND)), None))


def in_english(group: str, recogniser: Recogniser) -> Iterator[Hearing]:
    """With nothing learnt, since most of the children were recorded saying "One" only once."""
    cast = cast_of(group)
    for honest, count in ((True, HONEST), (False, CHEATING)):
        for seed in range(count):
            yield hear(throw_of(cast, seed, honest=honest), Listener(recogniser, length_of))


def in_one_breath(recogniser: Recogniser) -> Iterator[Hearing]:
    """The number follows "The clock strikes" with no pause."""
    for seed, cast in enumerate([cast_of("children"), cast_of("adults")] * 50):
        scene = throw_of(cast, seed // 2, honest=True, in_one_breath=True)
        yield hear(scene, Listener(recogniser, length_of))


def after_learning(groups: list[str], recogniser: Recogniser) -> Iterator[Hearing]:
    """Each Cat is learnt as in play, from half of their takes, and then measured on the rest."""
    cats = [(cast, cat) for cast in map(cast_of, groups) for cat in cast.cats]
    for turn, (cast, cat) in enumerate(cats):
        learnt, seeds = Learnt(), iter(range(100 * turn, 100 * turn + 100))
        for lesson in range(LESSONS):
            listener = Listener(recogniser, length_of, in_english=False, learnt=learnt)
            scene = throw_of(cast.alone(cat, 0), next(seeds), honest=lesson != LESSONS // 2)
            news = hear(scene, listener).news
            learnt = listener.taught(witnessed_one(news) if isinstance(news, Throw) else None)
        for honest, count in ((True, HONEST), (False, CHEATING)):
            for _ in range(count // len(cats)):
                listener = Listener(recogniser, length_of, in_english=False, learnt=learnt)
                yield hear(throw_of(cast.alone(cat, 1), next(seeds), honest=honest), listener)


def rulings(throw: Throw) -> list[tuple[str, str]]:
    return sorted((verdict.seat, verdict.ruling) for verdict in throw.verdicts)


def outcome(hearing: Hearing) -> str:
    scene, _, news = hearing
    if not isinstance(news, Throw):
        return "played again" if news else "left open"
    is_fined = news.verdicts[-1].ruling == "early_bowl"
    if scene.calls[-1].number != 1:
        return "caught" if is_fined else "taken for One"
    truth = Timeline(Setup(), scene.mice)
    truth.add([*scene.table, *scene.calls])
    truth.stop(None)
    if rulings(news) == rulings(truth.card.throws[0]):
        return "right"
    return "Cat fined" if is_fined else "wrong"


def dating(hearing: Hearing) -> str:
    zero = hearing.news.zero if isinstance(hearing.news, Throw) else None
    return "within" if zero and abs(zero - hearing.scene.calls[-1].at) <= 30 * MS else "not"


def share(measure: str, results: Iterable[str], good: str, least: int = 0) -> Figure:
    counts = Counter(results)
    percent = 100 * counts[good] / counts.total()
    found = f"{percent:.1f}%   ({', '.join(f'{n} {what}' for what, n in counts.most_common())})"
    return Figure(measure, found, f"at least {least}%" if least else "", percent >= least)


def figures_of(group: str, hearings: list[Hearing]) -> Iterator[Figure]:
    honest = [each for each in hearings if each.scene.calls[-1].number == 1]
    cheats = [each for each in hearings if each.scene.calls[-1].number != 1]
    yield share(f"{group}: honest throws right", map(outcome, honest), "right", 98)
    yield share(f"{group}: early bowls caught", map(outcome, cheats), "caught", 75)
    least = 90 * (group != "children")
    yield share(f"{group}: time zero within 30 ms", map(dating, honest), "within", least)
    for kind, throws, good in (("honest", honest, "right"), ("early", cheats, "caught")):
        small = (ruled(with_a_family(h.scene, seed), h.words) for seed, h in enumerate(throws))
        yield share(f"{group}: {kind}, small tables", map(outcome, small), good)


def wait_in(scene: Scene, recogniser: Recogniser) -> Iterator[int]:
    """From the landing to the news. Sound arrives as it does live, and work takes CPU time."""
    timeline, listener, now = Timeline(SETUP, scene.mice), Listener(recogniser, length_of), 0
    timeline.add([Edge(0, MICROPHONE, True), *scene.table])
    for start in range(0, len(scene.sound), PIECE):
        now, began = max(now, length_of(start + PIECE)), time.process_time_ns()
        listener.add(scene.sound[start : start + PIECE])
        timeline.add(listener.heard())
        news = timeline.advance(listener.upto)
        now += time.process_time_ns() - began
        if news:
            yield from (now - e.at for e in scene.table if e == Edge(e.at, BOWL, True))
            return


def verdicts_wait(recogniser: Recogniser) -> Figure:
    scenes = (throw_of(cast_of("children"), seed, honest=True) for seed in range(60))
    waits = [to_ms(wait) for scene in scenes for wait in wait_in(scene, recogniser)]
    found = f"{percentile(waits, 0.5):.0f} ms at the median, {max(waits):.0f} at most"
    return Figure("landing to verdict", found, "under 700 ms", max(waits) < 700)


def little_ones() -> Iterator[Figure]:
    for reach in REACHES_MS:
        shares = family.wins(list(family.evenings(40, reach_ms=reach)))
        found = ", ".join(f"{family.AGES[player]} {won:.1%}" for player, won in shares.items())
        measure = f"wins with hands on heads, {reach} ms"
        yield Figure(measure, found, "each 15% to 35%", family.is_even(shares))


def footprint(scratch: Path) -> Iterator[Figure]:
    """In a process of its own, since building the games takes more memory than hearing them."""
    cast, room = cast_of("children"), scratch / "room.raw"
    room.write_bytes(b"".join(throw_of(cast, n, honest=True).sound.tobytes() for n in range(12)))
    command = [sys.executable, "-m", "bench.listening_load", str(room)]
    core, memory = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    yield Figure("listening: share of one core", f"{core:.1%}", "under 15%", core < 0.15)
    yield Figure("listening: peak memory", f"{memory:.0f} MiB", "under 200 MiB", memory < 200)


def measure(scratch: Path) -> Iterator[Figure]:
    yield from little_ones()
    if not VOICES.is_dir():
        yield Figure("listening", "not measured: the recorded voices in ../shared are not here")
        return
    recogniser = load_recogniser(MicrophoneSettings())
    for group in ("children", "adults"):
        yield from figures_of(group, list(in_english(group, recogniser)))
    yield share(
        "in one breath: honest throws right", map(outcome, in_one_breath(recogniser)), "right"
    )
    if ARABIC.is_dir():
        yield from figures_of("Arabic", list(after_learning(["Arabic"], recogniser)))
    else:
        yield Figure("Arabic", "not measured: set CATBOX_ARABIC to a copy of the recordings")
    synthetic = after_learning(["de", "es", "fr", "zh"], recogniser)
    yield from figures_of("synthetic", list(synthetic))
    yield verdicts_wait(recogniser)
    yield from footprint(scratch)
