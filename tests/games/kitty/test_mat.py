"""The plan can be built: nothing on the mat or under it is in the way of anything else."""

import cmath
import math
from dataclasses import replace
from itertools import combinations, product

import pytest

from catbox.games.kitty import mat
from catbox.games.kitty.mat import Layout, Mouse

SIZES = [(48, 34), (25, 16), (25, 25), (100, 20), (60, 55)]


def placed(bearing, points):
    return [complex(*point) * cmath.rect(1, -math.radians(bearing)) for point in points]


def oblong(bearing, aside, width, start, end):
    left, right = aside - width / 2, aside + width / 2
    return placed(bearing, [(right, start), (right, end), (left, end), (left, start)])


def apart(one, other):
    """Two convex outlines are apart if one side of either has all of the other beyond it."""
    for near, far in ((one, other), (other, one)):
        for start, end in zip(near, [*near[1:], near[0]], strict=True):
            if all(((point - start) / (end - start)).imag < 0 for point in far):
                return True
    return False


def layouts():
    for size, mice in product(SIZES, range(1, 7)):
        roomy = Layout(mat.LARGEST_BOWL, Mouse(*size), mice)
        yield from (roomy, replace(roomy, bowl=roomy.smallest_bowl))
    yield from (Layout(kind=kind) for kind in ("infrared", "reed", "light"))


@pytest.mark.parametrize("layout", list(layouts()))
def test_no_mouse_or_foam_touches_another_or_hangs_over_the_edge(layout):
    body = [(-x, layout.rump - y) for x, y in layout.mouse.outline()]
    things = [placed(bearing, body) for bearing in layout.slots.values()]
    things += [oblong(s.bearing, s.aside, mat.FOAM_WIDTH, s.start, s.end) for s in layout.strips]
    if stop := layout.nose_stop:
        things += [oblong(b, 0, mat.NOSE_WIDTH, stop - 5, stop + 5) for b in layout.slots.values()]
    assert all(apart(one, other) for one, other in combinations(things, 2))
    corners = [corner for thing in things for corner in thing]
    assert max(max(abs(at.real), abs(at.imag)) for at in corners) <= layout.side / 2
    assert all(strip.start < layout.rim - 5 for strip in layout.strips)
    assert {strip.tape for strip in layout.strips} >= {"A", "B"}


@pytest.mark.parametrize("layout", list(layouts()))
def test_no_hole_or_foot_meets_another_and_a_resting_mouse_covers_its_inner_sensor(layout):
    rounds = [*layout.holes, *((foot, mat.FOOT) for foot in layout.feet)]
    for (here, one), (there, other) in combinations(rounds, 2):
        assert math.dist(here, there) > (one + other) / 2
    assert all(max(map(abs, at)) + across / 2 < layout.side / 2 for at, across in rounds)
    assert 8 < layout.rump - layout.sensors[0].out < layout.mouse.length - 5


def test_an_infrared_eye_stays_below_the_surface_and_within_its_best_range():
    assert 2 <= mat.BOARD + mat.SPACER - mat.EYE <= 3


def test_a_foot_stands_under_the_circle_at_every_tape():
    layout = Layout()
    for strip in (strip for strip in layout.strips if strip.tape):
        out = math.sqrt(layout.rim**2 - strip.aside**2)
        landing = mat.point(strip.bearing, out, strip.aside)
        assert min(math.dist(landing, foot) for foot in layout.feet) < mat.FOOT / 4
