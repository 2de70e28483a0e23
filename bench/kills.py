"""Kill a running box at random moments: no announced throw may be lost, and none counted twice.

Half of the kills hit a box on the real clock, whose journal has a thread of its own. Half hit one
on the virtual clock, which is writing for much of its life. Each restart carries on the same game.
"""

import argparse
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from catbox.games.kitty.history.announced import announced
from catbox.games.kitty.rules.record import judge_again
from catbox.games.kitty.text import sentence
from catbox.journal import store
from catbox.journal.database import reading

CATBOX = [sys.executable, "-m", "catbox"]
KILLS_A_FOLDER = 10
BRISK = """
[game]
throws_each = 1
[pace]
chance_of_one = 0.8
chant = false
tumble_ms = 0
pause_ms = 100
gap_ms = 50
[sound]
enabled = false
[die]
driver = "off"
"""
VERDICT = re.compile(r"got away|caught|stayed at home|missed|the bowl down")

Told = set[str]  # a throw, as its verdicts' sentences


class Broken(Exception):
    """The promise was not kept."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Broken(otherwise)


def play_and_kill(command: list[str], throws: int, lines: int, delay: float) -> tuple[str, bool]:
    """Kill after so many throws, then lines, then seconds. Returns the talk, and if it hit."""
    with subprocess.Popen(
        command,
        text=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as box:
        assert box.stdout
        try:
            said = ""
            while len(heard_in(said)) < throws and (line := box.stdout.readline()):
                said += line
            said += "".join(islice(box.stdout, lines))
            time.sleep(delay)
        finally:
            box.kill()
        said += box.stdout.read()
    require(box.returncode in (0, -signal.SIGKILL), f"the box failed:\n{said}")
    require(not re.search("damaged|cannot be saved", said), f"the journal was harmed:\n{said}")
    return said, box.returncode != 0


def heard_in(said: str) -> list[Told]:
    """A throw is announced once any of its closing verdicts is."""
    throws = [re.findall(r"[^.!\n ][^.!\n]*\.", text) for text in said.split("The die is")]
    return [told for throw in throws if (told := set(filter(VERDICT.search, throw)))]


def stored_in(data: Path) -> list[tuple[tuple[int, int], Told]]:
    """Each throw by game and time. Reads a copy, so the next box meets what the kill left."""
    throws = []
    with tempfile.TemporaryDirectory() as copy:
        for file in data.glob("catbox.db*"):
            shutil.copy(file, copy)
        with reading(Path(copy)) as db:
            store.verify(db)
            games = list(store.games(db, newest_first=False))
            require(all(game.outcome.over for game in games[:-1]), "a game was not carried on")
            for game in games:
                saved = store.saved(db, game)
                setup, card, *_, whole = announced(saved)
                require(whole, "the pages do not follow from each other")
                require(card.throws == judge_again(saved).card.throws, "the edges tell otherwise")
                require(card.standing.scores == game.outcome.scores, "the scores do not add up")
                throws += [
                    (
                        (game.number, throw.rolled),
                        {sentence(v, throw, setup) for v in throw.verdicts},
                    )
                    for throw in card.throws
                ]
    return throws


def kill_in_one_folder(kills: int, seed: str, fast: bool, catbox: list[str]) -> Counter[str]:
    dice, count = random.Random(seed), Counter[str]()
    before: list[tuple[tuple[int, int], Told]] = []
    with tempfile.TemporaryDirectory() as scratch:
        data, config = Path(scratch, "data"), Path(scratch, "catbox.toml")
        config.write_text(BRISK)
        command = [*catbox, "play", "--sim", "--bots", f"--data={data}", f"--config={config}"]
        while count["kills"] < kills:
            throws, lines = dice.randrange(5 if fast else 2), dice.choice([0, dice.randrange(8)])
            playing_fast = fast and (throws or lines)
            delay = dice.choice([0, dice.uniform(0, 0.01 if playing_fast else 0.5)])
            said, killed = play_and_kill(command + ["--fast"] * fast, throws, lines, delay)
            heard, stored = heard_in(said), stored_in(data)
            new = [told for _, told in stored[len(before) :]]
            require(stored[: len(before)] == before, "an earlier throw changed")
            require(len(new) >= len(heard), f"an announced throw was lost:\n{said}")
            require(all(map(set.issubset, heard, new)), f"a throw is not as announced:\n{said}")
            require(len(new) <= len(heard) + 1, f"throws came from nowhere:\n{said}")
            require(len(dict(stored)) == len(stored), "a throw was counted twice")
            count.update(kills=killed, announced=len(heard), unheard=len(new) - len(heard))
            before = stored
    return count


def run(kills: int, seed: int) -> Counter[str]:
    folders = 2 * -(-kills // (2 * KILLS_A_FOLDER))
    shares = [len(range(folder, kills, folders)) for folder in range(folders)]
    with ThreadPoolExecutor(20) as pool:
        runs = [
            pool.submit(kill_in_one_folder, share, f"{seed}/{n}", n % 2 == 1, CATBOX)
            for n, share in enumerate(shares)
        ]
        return sum((each.result() for each in runs), Counter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="chooses the moments")
    arguments = parser.parse_args()
    try:
        count = run(arguments.kills, arguments.seed)
    except Broken as broken:
        sys.exit(f"kills: {broken}")
    print(
        f"{count['kills']} kills, {count['announced']} throws announced: none lost, none counted "
        f"twice. {count['unheard']} more were saved but cut off before they were announced."
    )


if __name__ == "__main__":
    main()
