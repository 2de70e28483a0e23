"""Whole games through the kernel's GPIO lines, played by the installed service.

Only `throw_with_a_look` moves the outer sensors. Elsewhere the race alone decides.
"""

from random import Random
from statistics import median

import pytest

from catbox.core.inputs import COLOURS
from tests.kernel.play import begin, check_game, check_throw, stored

BACKENDS = {"gpiod": "", "lgpio": '[pins]\nbackend = "lgpio"\n'}
MICE = ("red", "green", "blue", "white")
FATES = ["flees", "flees", "trapped", "stays"]
# The verdict, and whether the look overruled the race.
RULINGS = {"flees": ("escaped", False), "trapped": ("captured", True), "stays": ("captured", False)}


def shuffled(steps, seed):
    return Random(seed).sample(steps, len(steps))


def reads_pins_with(guest):
    maps = guest.sh("cat /proc/$(systemctl show --value -p MainPID catbox)/maps")
    return "lgpio" if "_lgpio" in maps else "gpiod" if "gpiod/_ext" in maps else None


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_whole_game_with_six_mice(guest, backend):
    begin(guest, COLOURS, BACKENDS[backend])
    assert reads_pins_with(guest) == backend
    jumpy = {1: "yellow", 4: "purple"}
    truths = [
        guest.do("throw", steps=shuffled([*COLOURS, "bowl"], n), jumpy=jumpy.get(n))
        for n in range(7)
    ]
    check_game(guest, truths, COLOURS)


def test_a_whole_match_on_the_default_mat_is_decided_by_the_second_look(guest):
    begin(guest, MICE)
    ruled = set()
    fates = [dict(zip(MICE, shuffled(FATES, n), strict=True)) for n in range(len(MICE) + 1)]
    dice = [guest.do("throw_with_a_look", fates=each) for each in fates]
    guest.do("hear", pattern="The winner")
    game = stored(guest)
    for throw, die, each in zip(game["throws"], dice, fates, strict=True):
        due = {mouse: RULINGS["stays" if mouse == die else each[mouse]] for mouse in MICE}
        given = {v["seat"]: (v["verdict"], v["by_look"]) for v in throw["verdicts"]}
        assert given == due | {"cat": ("trapped", False)}, throw
        assert not any(v["margin_ms"] for v in throw["verdicts"] if v["by_look"])
        ruled |= {*due.values()}
    assert game["over"] and ruled == {*RULINGS.values()}


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_freeze_across_close_finishes_changes_no_verdict(guest, backend, figure):
    begin(guest, MICE, BACKENDS[backend])
    finishes = (
        "freeze red green bowl blue white",
        "freeze white blue bowl green red",
        "red freeze white bowl green blue",
        "green blue freeze bowl red white",
        "white red bowl freeze blue green",
    )
    truths = [guest.do("throw", steps=finish.split()) for finish in finishes]
    margins = check_game(guest, truths, MICE)
    figure(
        f"Frozen for 200 ms, {backend}: {len(margins)} finishes right, "
        f"by margins from {min(margins):.1f} ms (median {median(margins):.1f} ms)."
    )


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_overflow_of_the_kernels_buffer_is_noticed_and_costs_nobody(guest, backend):
    begin(guest, MICE, BACKENDS[backend])
    guest.do("throw", steps=["freeze", "green", "bowl"], flooded="red")
    assert "Red's sensor lost some edges" in guest.do("said")
    truth = guest.do("throw", steps=["red", "bowl", "green"])
    flooded, after = stored(guest)["throws"]
    assert [(v["verdict"], v["points"]) for v in flooded["verdicts"] if v["seat"] == "red"] == [
        ("excused", 0)
    ]
    check_throw(after, truth, MICE)


def test_an_edge_that_the_chip_lost_is_noticed_and_costs_nobody(guest):
    begin(guest, MICE)
    guest.do("throw", steps=["freeze", "red", "green", "bowl"], lost="red")
    truth = guest.do("throw", steps=["red", "bowl", "green"])
    lost, after = stored(guest)["throws"]
    assert [(v["verdict"], v["points"]) for v in lost["verdicts"] if v["seat"] == "red"] == [
        ("excused", 0)
    ]
    check_throw(after, truth, MICE)


def test_time_zero_is_when_one_really_sounds(guest, figure):
    begin(guest, MICE)
    guest.do("listen")
    truths = [guest.do("throw", steps=["red", "green", "bowl", "blue", "white"]) for _ in range(5)]
    onsets = guest.do("ones_heard")
    gaps = []
    # The journal counts from the start of the game; the bowl's landing is on both clocks.
    for throw, truth, onset in zip(stored(guest)["throws"], truths, onsets, strict=True):
        zero = sum(truth["moves"]["bowl"]) / 2 - (throw["landing_ms"] - throw["zero_ms"])
        gaps.append(zero - onset)
    figure(f'Time zero minus the onset of "One": {", ".join(f"{gap:+.1f}" for gap in gaps)} ms.')
    assert max(map(abs, gaps)) < 10
