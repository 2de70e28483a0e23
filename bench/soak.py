"""`make soak`: many throws through a whole box on the virtual clock, while everything goes wrong.

The truth comes from how each throw is built. It is held against each verdict as it is announced,
and against the journal at the end.
"""

import argparse
import gc
import os
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.mishaps import Mishaps
from catbox.core.cues import Called, SavePage
from catbox.core.inputs import BOWL, CAT, COLOURS
from catbox.core.time import MS, SECOND
from catbox.games.kitty.rules.commands import Leave, Start
from catbox.games.kitty.rules.record import as_announced
from catbox.games.kitty.text import CALLED_OFF
from catbox.journal import store
from catbox.journal.database import open_to_read
from tests.table import Table
from tests.web.served import BLIP_MS

GAME_LENGTH, STUCK_FOR = 200, 6
A_WORD = BLIP_MS * MS  # the soak's voice is all blips
SETTINGS = {
    "game": {"format": "classic", "start_points": 100_000, "arm_ms": 200},
    "pace": {"chance_of_one": 0.8, "chant": False, "tumble_ms": 0, "pause_ms": 50, "gap_ms": 0},
    "web": {"port": 0},
}
MOST_GROWTH = {"MiB": 8, "threads": 3, "files": 12}  # room for whatever is mid-mishap

Truths = dict[int, dict[str, str] | None]  # by throw: each seat's ruling, or None if undone


class Broken(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


class Players:
    def __init__(self, table: Table, dice: Random, count: Counter[str]) -> None:
        self._table, self._dice, self._count = table, dice, count

    def move(self, name: str, on: bool, at: int) -> None:
        edges = self._dice.choice((0, 0, 0, 2, 4))
        self._table.move(name, on, at, sorted(self._dice.sample(range(1, 9 * MS), edges)))

    def throw(self, stuck: str | None) -> dict[str, str] | None:
        """Returns the true verdicts, or None if the box called the throw off."""
        table, dice = self._table, self._dice
        zero = table.until_one()
        last, frozen = table.view.last, table.view.die
        landing, truth = zero + dice.randrange(300 * MS, 600 * MS), {}
        self.move(BOWL, True, landing)
        away = [mouse for mouse in COLOURS if mouse not in (frozen, stuck)]
        for mouse in away:
            leaves = landing + dice.choice((-1, 1)) * dice.choice((1000, MS, 19 * MS, 150 * MS))
            truth[mouse] = "escaped" if leaves <= landing else "captured"
            if (mishap := dice.random()) < 0.02:
                leaves, truth[mouse] = zero + dice.randrange(50 * MS, 100 * MS), "false_start"
            if mishap > 0.998:
                self._count["sensors that chattered"] += 1
                truth[mouse], rattle = "excused", range(20 * MS, 1220 * MS, 20 * MS)
                table.move(mouse, False, zero + 200 * MS, rattle)
            else:
                self.move(mouse, False, leaves)
        if frozen != stuck:
            truth[frozen] = "captured"
        if "captured" in truth.values():
            truth[CAT] = "trapped"
        table.until(lambda: table.view.call != 1)
        stood = table.view.last != last
        for name in (*away, BOWL):
            self.move(name, name != BOWL, table.hands.free_at(name, table.now) + 100 * MS)
        return truth if stood else None

    def game(self, length: int, mishaps: Mishaps) -> Truths:
        """One mouse sticks for a while. Returns the truth of each throw, without that mouse."""
        table, truths = self._table, Truths()
        victim, sticks = self._dice.choice(COLOURS), self._dice.randrange(length - 2 * STUCK_FOR)
        self._count["sensors that stuck"] += 1
        table.obey(Start())
        while len(truths) < sticks:
            self._turn(truths, mishaps)
        # A frozen mouse keeps still anyway, so only its other throws can show that it is stuck.
        free_throws = 0
        while free_throws < STUCK_FOR:
            if self._turn(truths, mishaps, stuck=victim) and table.view.last.die != victim:
                free_throws += 1
        self._wiggle(victim)
        while len(truths) < length:
            self._turn(truths, mishaps)
        table.until_phase("gather")
        table.obey(Leave())
        table.wait(1000)
        return truths

    def _turn(self, truths: Truths, mishaps: Mishaps, stuck: str | None = None) -> bool:
        """Play a throw and check what is announced. Returns whether it stood."""
        table, began = self._table, self._table.now
        mishaps.strike()
        if truth := self.throw(stuck):
            last, one = table.view.last, table.onlooker.latest[Called]
            said = {v.player: v.verdict for v in last.verdicts if v.player in truth}
            require(said == truth, f"throw {last.number} was {said}, and should be {truth}")
            require(last.number == len(truths) + 1, f"throw {last.number} is out of turn")
            table.until(lambda: table.view.phase != "verdict")
            if table.view.last.undone:
                truth = None
            elif one.spoken and mishaps.clock.was_silent(one.at, one.at + A_WORD):
                raise Broken(f"throw {last.number} stood, though its One was cut off")
            truths[last.number] = truth
        self._check_call_offs(mishaps.clock.was_silent(began - SECOND, table.now))
        table.onlooker.cues.clear()
        return bool(truth)

    def _check_call_offs(self, sound_failed: bool) -> None:
        for notice in self._table.notices:
            if notice in CALLED_OFF.values():
                require(sound_failed and notice == CALLED_OFF["unheard"], f"wrongly said: {notice}")
                self._count["throws called off as unheard"] += 1

    def _wiggle(self, mouse: str) -> None:
        table = self._table
        table.until_phase("gather")
        self.move(mouse, False, table.now + 50 * MS)
        self.move(mouse, True, table.now + 100 * MS)
        table.wait(150)


def check_journal(path: Path, game_id: str, truths: Truths) -> None:
    db = open_to_read(path)
    game = next(store.games(db, "id = ?", game_id), None)
    require(game, "a game is missing from the journal")
    throws = as_announced(store.saved(db, game)).throws
    db.close()
    require(len(throws) == len(truths), f"{len(truths)} throws were played, {len(throws)} kept")
    for throw, (number, truth) in zip(throws, truths.items(), strict=True):
        require(throw.undone == (not truth), f"throw {number} was kept with undone={throw.undone}")
        for verdict in throw.verdicts if truth else ():
            # A stuck mouse is let off, unless it was frozen and caught before that was known.
            stuck = {CAT: ("trapped", "excused"), throw.die: ("captured", "excused")}
            seat = verdict.seat
            right = (truth[seat],) if seat in truth else stuck.get(seat, ("excused",))
            require(verdict.ruling in right, f"throw {number} was kept as {verdict}, not {right}")


def usage() -> dict[str, float]:
    gc.collect()
    return {
        "MiB": int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20,
        "threads": threading.active_count(),
        "files": len(os.listdir("/proc/self/fd")),  # noqa: PTH208
    }


def soak(
    throws: float, seed: int, length: int = GAME_LENGTH, often: float = 0.01, minutes: float = inf
) -> Counter[str]:
    """Plays whole games, at least one, until the throws or the real minutes are used up."""
    ends = time.monotonic() + 60 * minutes
    dice, count, usages = Random(seed), Counter[str](), []
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        mishaps = Mishaps(Path(scratch), dice, often, count, stack)
        table = mishaps.table(SETTINGS, seed)
        players = Players(table, dice, count)
        for mouse in COLOURS:
            table.move(mouse, True)
        table.wait(500)
        while not usages or (count["throws"] < throws and time.monotonic() < ends):
            truths = players.game(length, mishaps)
            mishaps.mend()
            check_journal(mishaps.journal, table.onlooker.latest[SavePage].heading.id, truths)
            count["throws"] += len(truths)
            usages.append(usage())
    early, late = usages[len(usages) // 10], usages[-1]
    for what, most in MOST_GROWTH.items():
        print(f"{what}: {early[what]:.0f} a tenth of the way in, {late[what]:.0f} at the end")
        require(late[what] - early[what] <= most, f"{what} grew")
    return count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--minutes", type=float, default=10, help="how long to play (default: 10)")
    extent.add_argument("--throws", type=int, help="play this many, however long they take")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    try:
        if arguments.throws is None:
            counted = soak(inf, arguments.seed, minutes=arguments.minutes)
        else:
            counted = soak(arguments.throws, arguments.seed)
    except Broken as broken:
        sys.exit(f"soak: {broken}")
    print("No verdict was wrong and no throw was lost:")
    print("\n".join(f"{number:>9,} {what}" for what, number in counted.most_common()))
