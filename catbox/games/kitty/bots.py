"""Simulated players. They know only what a person at the table would see and hear."""

from math import log
from random import Random

from catbox.core.cues import Called, Cue, Scene
from catbox.core.inputs import BOWL, CAT, COLOURS, OUTER
from catbox.core.interfaces import Output
from catbox.core.time import MS, SECOND, from_ms
from catbox.devices.pins.simulated import Hands, SimPins
from catbox.games.kitty.play.view import View

# Young adults answering one tone of two: 270, 390 and 590 ms at the 5th, 50th and 95th
# percentile, and a press on one wrong tone in twenty (OpenNeuro ds003690).
# The children's figures are assumed.
SPEEDS = {"adult": (390, 0.05), "seven": (520, 0.12), "four": (750, 0.25)}  # median ms, error rate
SPREAD = 0.24
BOWL_TRAVEL = 30 * MS
CROSSING = 30 * MS  # of a fleeing mouse over its outer sensor
TO_THE_RIM = 10 * MS  # from leaving its slot until the bowl can no longer trap it
BOUNCY = 1 / 6  # of a worn contact's changes


class Bots(Output):
    """Plays the bots' seats. Run it inline, so its edges are on the pins before each drain."""

    name = "simulator"
    hears = (Scene, Called)

    def __init__(self, pins: SimPins, seed: int, *, heats_only: bool = False) -> None:
        self._pins, self._hands, self._heats_only = pins, Hands(pins), heats_only
        # Apart, so that a seed repeats every race however the tidying up falls in real time.
        self._nerves, self._fingers = Random(f"{seed}/nerves"), Random(f"{seed}/fingers")
        self._view: View | None = None
        self._joined: set[str] = set()

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Called):
            self._react(cue)
        elif isinstance(cue, Scene) and isinstance(cue.public, View):
            before, view = self._view, cue.public
            self._view = view
            if not before or _situation(before) != _situation(view):
                self._tidy(view, now)

    def tick(self, now: int) -> int | None:
        return self._hands.act(now)

    def _react(self, called: Called) -> None:
        if not (view := self._view):
            return
        runs: dict[str, int] = {}  # when each bot that answers this number moves
        for player in view.players:
            if not player.bot or player.retired or (view.level and player.seat == CAT):
                continue
            median, error_rate = SPEEDS[view.speeds.get(player.id, "adult")]
            reaction = from_ms(self._nerves.lognormvariate(log(median), SPREAD))
            reaction += called.bell if player.waits else 0
            errs = self._nerves.random() < (error_rate / 2 if player.seat == CAT else error_rate)
            if errs or (called.number == 1 and player.seat != view.die):
                runs[player.seat] = called.at + reaction
        landing = runs.pop(CAT) + BOWL_TRAVEL if CAT in runs else None
        if landing:
            self._move(BOWL, True, landing)
        for seat, at in runs.items():
            if self._hands.will_be_on(seat):
                self._run(seat, at, landing)
                if called.number != 1:
                    self._move(seat, True, at + 700 * MS)

    def _run(self, seat: str, at: int, landing: int | None) -> None:
        """A mouse crosses its outer sensor, and stops on it if the rim is down in time.

        When a person's bowl will land cannot be planned for, so then the race alone decides.
        """
        self._move(seat, False, at)
        if landing and OUTER[seat] in self._pins.wires:
            self._move(OUTER[seat], True, at - CROSSING // 2)
            if at + TO_THE_RIM <= landing:
                self._move(OUTER[seat], False, at + CROSSING // 2)

    def _tidy(self, view: View, now: int) -> None:
        """Between throws: put things back, answer the box, and start if no person is playing."""
        if view.phase in ("roll", "call", "ask", "paused") or (
            self._heats_only and not view.guests
        ):
            return
        seats = [p.seat for p in view.players if p.bot and (_is_over(view) or not p.retired)]
        if view.phase == "lobby":
            seats = list(view.bots)
        held = {*seats, *(p.seat for p in view.players if view.phase != "lobby")}
        for seat in sorted(self._joined - held):  # mice that bots have left behind
            self._soon(seat, False, now)
        self._joined = set(seats) - {CAT}
        for seat in COLOURS:
            if OUTER[seat] in self._pins.wires and self._hands.will_be_on(OUTER[seat]):
                self._soon(OUTER[seat], False, now)
            if seat in seats:
                if view.phase == "check" and seat in view.awaited:
                    self._soon(seat, False, now)
                self._soon(seat, True, now)
        if CAT not in seats:
            return
        waiting = view.phase in ("lobby", "offer") or (_is_over(view) and not view.guests)
        self._soon(BOWL, False, now)
        if view.phase == "check" and BOWL in view.awaited:
            self._soon(BOWL, True, now)
        elif waiting and all(player.bot for player in view.players) and len(seats) > 1:
            self._soon(BOWL, True, now + (10 if _is_over(view) else 1) * SECOND)
        self._soon(BOWL, False, now)

    def _soon(self, name: str, on: bool, now: int) -> None:
        after = self._hands.free_at(name, now) + from_ms(self._fingers.uniform(300, 900))
        self._move(name, on, after)

    def _move(self, name: str, on: bool, at: int) -> None:
        if self._hands.will_be_on(name) == on:
            return
        edges = 2 * self._fingers.randint(1, 3) if self._fingers.random() < BOUNCY else 0
        bounce = sorted(self._fingers.randrange(1, 8 * MS) for _ in range(edges))
        self._hands.move(name, on, max(at, self._hands.free_at(name, at)), bounce)


def _situation(view: View) -> object:
    return (
        view.phase,
        view.bots,
        view.guests and view.names,
        view.phase == "check" and view.awaited,
        _seats(view),
    )


def _seats(view: View) -> object:
    return None if view.phase == "lobby" else [player.seat for player in view.players]


def _is_over(view: View) -> bool:
    return view.phase == "over"
