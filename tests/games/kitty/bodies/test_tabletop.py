"""The simulator is held to sums done on paper, and the referee to the simulator."""

from random import Random
from statistics import fmean

import pytest

from bench import races
from catbox.core.time import MS, NEVER, SECOND
from catbox.games.kitty.bodies import assumed
from catbox.games.kitty.bodies.layout import RUN, Layout, Mouse
from catbox.games.kitty.bodies.sensor import FittedSensor
from catbox.games.kitty.bodies.tabletop import Tabletop


@pytest.fixture
def exact(monkeypatch):
    """Mice lie true and are pulled at 20 m/s², and the bowl falls dead in 50 ms."""
    for name, value in {"PULL": 20, "OUT_OF_PLACE": 0, "DROP_MS": 50, "TILT_MS": 0}.items():
        monkeypatch.setattr(assumed, name, (value, value))
    monkeypatch.setattr(assumed, "REBOUNDS", 0)
    for kind, part in assumed.PARTS.items():
        monkeypatch.setitem(assumed.PARTS, kind, part._replace(wander=0, bounce_ms=None))


def race(red_ms, kind="infrared", moved=0, **how):
    """The Cat starts at 400 ms."""
    top = Tabletop.typical(Layout(kind=kind))
    top.sensors["red"] = top.sensors["red"].moved(moved)
    return top.throw({"cat": 400 * MS, "red": red_ms and red_ms * MS}, Random(1), **how)


def edges(outcome, name="red"):
    return [(round(edge.at / MS, 1), edge.on) for edge in outcome.edges if edge.input == name]


@pytest.mark.parametrize("kind", ["infrared", "reed", "hall", "switch"])
def test_a_sensor_on_its_mark_lets_go_as_the_rump_crosses(exact, kind):
    outcome = race(300, kind)  # 10 mm at 20 m/s² takes 31.6 ms
    assert outcome.crossings["red"] / MS == pytest.approx(331.62, abs=0.01)
    assert edges(outcome) == [(331.6, False)]
    assert (outcome.landing, outcome.captured, outcome.pinned) == (450 * MS, set(), set())


@pytest.mark.parametrize("layout", [Layout(400), Layout(110, Mouse(35, 20), 4), Layout(150)])
def test_every_seat_of_any_mat_has_the_same_run(exact, layout):
    outcome = Tabletop.typical(layout).throw(dict.fromkeys(layout.slots, 0), Random(1))
    assert {round(at / MS, 1) for at in outcome.crossings.values()} == {31.6}
    assert [round(edge.at / MS, 1) for edge in outcome.edges] == [31.6] * layout.mice


def test_a_trapped_mouse_cannot_leave_until_the_bowl_is_lifted(exact):
    assert (race(430, moved=1).captured, edges(race(430, moved=1))) == ({"red"}, [])
    assert edges(race(430, moved=1, hold=200 * MS)) == [(660, False)]


def test_a_pinned_mouse_has_escaped_though_a_late_sensor_never_says_so(exact):
    outcome = race(415, moved=5)
    assert (outcome.captured, outcome.pinned, edges(outcome)) == (set(), {"red"}, [])


def test_a_mouse_that_is_never_pulled_is_captured_and_with_no_bowl_nobody_is():
    assert (race(None).captured, race(None).crossings) == ({"red"}, {"red": NEVER})
    alone = Tabletop.typical(Layout()).throw({"cat": None, "red": None}, Random(1))
    assert (alone.edges, alone.landing, alone.captured) == ([], None, set())


def test_the_shadow_covers_a_photoresistor_again_just_before_the_landing(exact):
    (freed, _), (shaded, on) = edges(race(300, "light"))
    assert freed == 353.3  # 8 mm, and 25 ms of lag
    assert on
    assert 450 + 25 - 4 < shaded < 450 + 25 - 1


def test_a_bowl_that_is_off_centre_changes_the_truth_and_not_the_sensors(exact):
    top, starts = Tabletop.typical(Layout()), {"red": 0, "blue": 0, "cat": SECOND}
    outcome = top.throw(starts, Random(3), off_centre=5)
    early, late = sorted(outcome.crossings.values())  # these two lie opposite
    assert early < 31 * MS < 32 * MS < late
    assert edges(outcome, "red") == edges(outcome, "blue") == [(31.6, False)]


def test_a_fidget_shows_only_on_a_sensor_that_lets_go_early(exact, monkeypatch):
    monkeypatch.setattr(assumed, "FIDGET", (6, 6))
    assert edges(race(None, fidgets={"red": 0})) == []
    assert [on for _, on in edges(race(None, moved=-5, fidgets={"red": 0}))] == [False, True]


def test_half_the_bowls_rebound_and_every_one_stays_down():
    top, random = Tabletop.typical(Layout()), Random(1)
    throws = [top.throw({"cat": 0}, random) for _ in range(200)]
    assert fmean(len(throw.edges) == 3 for throw in throws) == pytest.approx(0.5, abs=0.1)
    assert all(throw.edges[0].at == throw.landing and throw.edges[-1].on for throw in throws)


@pytest.mark.parametrize("kind", assumed.PARTS)
def test_after_set_up_the_referee_agrees_with_the_printed_rule(kind):
    tally = races.play(kind, mats=2, throws=200, seed=1)
    assert tally.races == 2000
    assert tally.agreement >= 0.99
    assert tally.widest_wrong <= 10
    assert tally.favour <= 3


def test_the_same_check_fails_a_mat_whose_sensors_lie_under_the_rumps(monkeypatch):
    def late(layout, random):
        return FittedSensor.typical(layout).moved(25 - RUN)

    monkeypatch.setattr(FittedSensor, "bought", late)
    tally = races.play("infrared", measured=False, mats=1, throws=200)
    assert tally.agreement < 0.97
    assert tally.widest_wrong > 10
    assert tally.favour > 10
