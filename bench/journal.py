"""What history, records and export cost when the journal holds thousands of games."""

import re
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPResponse
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from bench.figures import Figure
from catbox.core.cues import SavePage
from catbox.core.receipt import Receipt
from catbox.core.saved import Heading, Outcome
from catbox.games.kitty.history.records import records
from catbox.games.kitty.rules.record import Page
from catbox.journal import store
from catbox.journal.database import JOURNAL, reading
from catbox.journal.folder import Folder
from catbox.journal.history import history
from catbox.journal.writer import Writer

CATBOX = [sys.executable, "-m", "catbox"]
FEW, MANY = 500, 5_000
SAMPLES, ROUNDS = 10, 3
FAMILY = ("Mum", "Dad", "Gran", "Grandad", "Auntie", "Uncle", "Cousin")

Game = tuple[Heading, list[tuple[Page, Outcome]]]
Ask = Callable[..., HTTPResponse]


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
            players, saved = (
                dict(zip(game.heading.players, FAMILY, strict=True)),
                store.saved(db, game),
            )
            pages = [json.decode(page, type=Page) for page in saved.pages]
            heading = replace(game.heading, players=players, bots=(), nicknames={})
            games.append((heading, list(zip(pages, saved.outcomes, strict=True))))
    return games


def fill(data: Path, samples: list[Game], games: int) -> None:
    with Folder(data) as folder:
        writer = Writer(folder)
        for game in range(games):
            heading, pages = samples[game % len(samples)]
            heading = replace(heading, id=str(game))
            for number, (page, outcome) in enumerate(pages):
                writer.note(SavePage(heading, number, page, outcome, Receipt(0)))
            if game % 20 == 19:
                writer.tick(0)
        writer.close()
    if records(data).players[0].games != games:
        sys.exit("journal: the games were not all stored")


def seconds(work: Callable[..., object], *given: object) -> float:
    start = time.perf_counter()
    work(*given)
    return time.perf_counter() - start


@contextmanager
def served(data: Path) -> Iterator[tuple[Ask, Callable[[str], float]]]:
    """A real box: a way to ask it things, and a way to read a figure of its memory in MB."""
    config = data.with_suffix(".toml")
    config.write_text("[sound]\nenabled = false\n")
    words = ["play", "--sim", "--web", "--port=0", f"--data={data}", f"--config={config}"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(
        [*CATBOX, *words], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as box:
        try:
            assert box.stdout
            address = next(filter(None, map(re.compile(r"http://[\d.:]+").search, box.stdout)))[0]

            def ask(path: str, body: object = None) -> HTTPResponse:
                sent = None if body is None else json.encode(body)
                reply: HTTPResponse = direct.open(f"{address}/api/v1/{path}", sent, 120)
                return reply

            def megabytes(figure: str) -> float:
                status = Path(f"/proc/{box.pid}/status").read_text()
                return int(re.findall(rf"{figure}:\s+(\d+)", status)[0]) * 1024 / 1e6

            yield ask, megabytes
        finally:
            box.terminate()


def download(ask: Ask, path: str) -> tuple[bytes, float, float]:
    """What came, how long it took, and the longest that history kept anyone waiting meanwhile."""
    got, waits, start = list[bytes](), [0.0], time.perf_counter()
    thread = threading.Thread(target=lambda: got.append(ask(path).read()))
    thread.start()
    while thread.is_alive():
        waits.append(seconds(lambda: ask("history").read()))
        thread.join(0.5)
    return got[0], time.perf_counter() - start, max(waits)


def while_running(data: Path) -> Iterator[Figure]:
    whole: dict[str, Callable[[bytes], bool]] = {
        "export/json": lambda got: got.count(b'{"summary":') == MANY and got.endswith(b"]\n"),
        "export/csv": lambda got: got.count(b"\n") == 1 + MANY * len(FAMILY),
        "backup": lambda got: len(got) >= (data / JOURNAL).stat().st_size,
    }
    with served(data) as (ask, megabytes):
        ask("history").read()
        before = megabytes("VmRSS")
        for path, is_whole in whole.items():
            got, took, wait = download(ask, path)
            if not is_whole(got):
                sys.exit(f"journal: {path} was not whole")
            more, name = megabytes("VmHWM") - before, f"{path}, {MANY:,} games"
            found = f"{more:.0f} MB more   ({len(got) / 1e6:.0f} MB in {took:.1f} s)"
            yield Figure(name, found, "under 50 MB", more < 50)
            yield Figure("  history meanwhile", f"{wait:.2f} s at worst", "under 1 s", wait < 1)
        ask("family", {"do": "add", "name": "Gran"}).read()
        ask("family", {"do": "rename", "name": "Gran", "to": "Wilhelmina"}).read()
        start, players = time.perf_counter(), json.decode(ask("records").read())["players"]
        took = time.perf_counter() - start
        if [each["games"] for each in players if each["name"] == "Wilhelmina"] != [MANY]:
            sys.exit("journal: the record did not follow the rename")
        yield Figure("records after a rename", f"{took * 1000:.0f} ms", "under 500 ms", took < 0.5)
        took = seconds(lambda: ask("family", {"do": "forget", "name": "Wilhelmina"}).read())
        left = any(b"Wilhelmina" in file.read_bytes() for file in data.iterdir() if file.is_file())
        yield Figure("forgetting one of them", f"{took:.1f} s", "no byte left", not left)


def measure(scratch: Path) -> Iterator[Figure]:
    jobs: dict[str, Callable[[Path], object]] = {
        "history()": history,
        "records()": records,
        "catbox history, every game": partial(catbox, "history", "--limit", MANY, "--data"),
    }
    samples, few, many = sample_games(scratch / "samples"), scratch / "few", scratch / "many"
    fill(few, samples, FEW)
    fill(many, samples, MANY)
    for name, work in jobs.items():
        times = [(seconds(work, few), seconds(work, many)) for _ in range(ROUNDS)]
        small, large = (min(each) * 1000 for each in zip(*times, strict=True))
        found = f"{large / small:.2f} times   ({small:.1f} ms for {FEW:,} games, then {large:.1f})"
        yield Figure(name, found, f"at most {MANY // FEW}", large / small <= MANY // FEW)
    size = (many / JOURNAL).stat().st_size / MANY
    yield Figure("a game of seven throws", f"{size / 1024:.0f} KiB")
    yield from while_running(many)
