"""What history and records cost over 10,000 stored games, as a ratio to their cost over 1,000."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from bench.figures import Figure
from catbox.core.cues import Keep
from catbox.core.receipt import Receipt
from catbox.core.saved import Heading, Outcome
from catbox.games.kitty.history.records import records
from catbox.games.kitty.history.statistics import catch_up
from catbox.games.kitty.rules.record import Page
from catbox.journal import store
from catbox.journal.database import JOURNAL, reading
from catbox.journal.folder import Folder
from catbox.journal.history import history
from catbox.journal.writer import Writer

CATBOX = [sys.executable, "-m", "catbox"]
FEW, MANY, MOST = 1_000, 10_000, 10
SAMPLES, ROUNDS = 20, 5
FAMILY = ("Mum", "Dad", "Gran", "Grandad", "Auntie", "Uncle", "Cousin")

Game = tuple[Heading, list[tuple[Page, Outcome]]]


def catbox(*words: object) -> None:
    subprocess.run([*CATBOX, *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def sample_games(data: Path) -> list[Game]:
    """Seven bots each take a throw as the Cat. Their games are then stored as a family's."""
    config = data.with_suffix(".toml")
    config.write_text("[game]\nthrows_each = 1\n")
    for seed in range(SAMPLES):
        catbox("play", "--bots", "--fast", "--seed", seed, "--data", data, "--config", config)
    games = []
    with reading(data) as db:
        for game in store.games(db):
            players = dict(zip(game.cover.heading.players, FAMILY, strict=True))
            rows = db.execute("SELECT page, outcome FROM pages WHERE game = ?", (game.number,))
            pages = [(json.decode(p, type=Page), json.decode(o, type=Outcome)) for p, o in rows]
            games.append((replace(game.cover.heading, players=players, bots=()), pages))
    return games


def fill(data: Path, samples: list[Game], games: int) -> None:
    with Folder(data) as folder:
        writer = Writer(folder, after_game=catch_up)
        for game in range(games):
            heading, pages = samples[game % len(samples)]
            heading = replace(heading, id=str(game))
            for number, (page, outcome) in enumerate(pages):
                writer.note(Keep(heading, number, page, outcome, Receipt(0)))
            if game % 25 == 24:
                writer.tick(0)
        writer.close()
    if records(data).players[0].games != games:
        sys.exit("journal: the games were not all stored")


def seconds(work: Callable[[Path], object], data: Path) -> float:
    start = time.perf_counter()
    work(data)
    return time.perf_counter() - start


def measure(scratch: Path) -> Iterator[Figure]:
    jobs: dict[str, Callable[[Path], object]] = {
        "history()": history,
        "records()": records,
        "catbox history": partial(catbox, "history", "--data"),
        "catbox records": partial(catbox, "records", "--data"),
        "catbox history, every game": partial(catbox, "history", "--limit", MANY, "--data"),
    }
    samples, few, many = sample_games(scratch / "samples"), scratch / "few", scratch / "many"
    fill(few, samples, FEW)
    fill(many, samples, MANY)
    for name, work in jobs.items():
        times = [(seconds(work, few), seconds(work, many)) for _ in range(ROUNDS)]
        small, large = (min(each) * 1000 for each in zip(*times, strict=True))
        found = f"{large / small:.2f} times   ({small:.1f} ms for {FEW:,} games, then {large:.1f})"
        yield Figure(name, found, f"at most {MOST}", large / small <= MOST)
    size = (many / JOURNAL).stat().st_size / MANY
    yield Figure("a game of seven throws", f"{size / 1024:.0f} KiB")
