"""The die, read from the bytes that Adafruit's library puts on the bus."""

from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catbox.core.cues import Called, Die, Flash, Slots, Tumble
from catbox.core.inputs import COLOURS
from catbox.core.receipt import Receipt
from catbox.core.time import MS, SECOND
from catbox.devices.die.faces import PIP_PLACES
from catbox.devices.die.led_die import LedDie
from catbox.devices.die.picture import LOOKS
from catbox.devices.die.settings import DieSettings
from tests.devices.die.spi import Pixels, colour_of


class Bench:
    """A die on the virtual clock."""

    def __init__(self, monkeypatch, folder, **given):
        self.now = 100 * SECOND
        self.write_time = 0
        self.pixels = Pixels(monkeypatch, folder, self._write, given.get("order", "GRB"))
        self.die = LedDie(DieSettings(device=str(self.pixels.device), **given), lambda: self.now)
        self.notices = []
        self.die.open(self.notices.append)
        self._due = self.die.tick(self.now)

    def _write(self):
        self.now += self.write_time
        return self.now

    def cue(self, cue):
        self.die.show(cue, self.now)
        self._due = self.die.tick(self.now)

    def roll(self, colour):
        receipt = Receipt(self.now)
        self.cue(Die(colour, receipt))
        return receipt

    def wait(self, length):
        end = self.now + length
        while self._due is not None and self._due <= end:
            self.now = self._due
            self._due = self.die.tick(self.now)
        self.now = end

    @property
    def resting(self):
        return self._due is None

    @property
    def colours(self):
        return {colour_of(pixel) for pixel in self.pixels.showing} - {"dark"}


@pytest.fixture
def bench(monkeypatch, tmp_path):
    return lambda **given: Bench(monkeypatch, tmp_path, **given)


FACES = {
    "red": "... .o. ...",
    "yellow": "..o ... o..",
    "green": "..o .o. o..",
    "blue": "o.o ... o.o",
    "purple": "o.o .o. o.o",
    "white": "o.o o.o o.o",
}


@pytest.mark.parametrize("order", ["GRB", "RGB", "GRBW", "RGBW"])
@pytest.mark.parametrize("colour", COLOURS)
def test_a_face_shows_the_colour_and_its_pips(bench, colour, order):
    b = bench(order=order)
    b.roll(colour)
    lit = {PIP_PLACES[pixel] for pixel in b.pixels.lit}
    face = " ".join("".join(".o"[(row, col) in lit] for col in range(3)) for row in range(3))
    assert (face, b.colours) == (FACES[colour], {colour})
    assert b.resting


@pytest.mark.parametrize("size", [6, 12, 16, 60])
def test_a_ring_points_at_each_slot_in_turn(bench, size):
    b = bench(shape="ring", ring_pixels=size, slots=True, order="GRBW")
    round_the_ring = []
    for colour in COLOURS:
        b.wait(SECOND)
        b.roll(colour)
        assert b.colours == {colour}
        round_the_ring += b.pixels.lit
    assert round_the_ring == list(range(size))


@pytest.mark.parametrize(("count", "colour"), list(enumerate(COLOURS, 1)))
def test_one_pixel_counts_out_its_pips_and_stays_lit(bench, count, colour):
    b = bench(shape="pixel")
    b.roll(colour)
    b.wait(5 * SECOND)
    seen = [colour_of(pixel) for _, [pixel] in b.pixels.frames]
    assert seen == ["dark", colour] * count
    assert b.resting


def test_it_tumbles_dimly_through_every_face_and_settles_bright(bench):
    b = bench()
    b.cue(Tumble())
    b.wait(3 * SECOND)
    passing = [max(frame) for _, frame in b.pixels.frames[1:]]
    b.roll("red")
    b.wait(SECOND)
    assert {colour_of(pixel) for pixel in passing} == set(COLOURS)
    assert max(map(max, passing)) < max(b.pixels.showing[0]) / 2


def test_the_roll_counts_from_when_it_is_shown(bench):
    b = bench()
    b.write_time = 7 * MS
    b.cue(Tumble())
    receipt = b.roll("green")  # so soon after the last change that it must wait
    assert b.die.will_sign(Die("green", receipt))
    assert not receipt.settled
    b.wait(SECOND)
    assert b.colours == {"green"}
    assert receipt.at == b.pixels.frames[-1][0] > receipt.issued + 7 * MS


def test_a_roll_that_was_never_shown_is_failed(bench):
    b = bench()
    b.cue(Tumble())
    overtaken, cut_off = b.roll("red"), b.roll("blue")
    b.die.close()
    assert [(r.failed, r.at) for r in (overtaken, cut_off)] == [(True, None)] * 2


def test_a_roll_that_is_already_showing_is_signed_at_once(bench):
    b = bench()
    b.roll("red")
    assert b.roll("red").at == b.now


def test_it_is_dark_at_the_start_between_throws_and_on_exit(bench):
    b = bench(slots=True)
    assert b.pixels.showing == [(0, 0, 0)] * 13
    b.roll("white")
    b.wait(SECOND)
    b.roll(None)
    assert b.pixels.lit == []
    b.cue(Slots({"red": "ready"}))
    b.cue(Tumble())
    b.wait(SECOND)
    assert b.pixels.lit
    b.die.close()
    assert b.pixels.lit == []


@pytest.mark.parametrize(
    ("state", "colour"),
    [
        ("ready", "purple"),
        ("frozen", "aqua"),
        ("escaped", "green"),
        ("caught", "red"),
        ("false_start", "orange"),
    ],
)
def test_a_slot_shows_its_state_on_its_own_pixel(bench, state, colour):
    b = bench(slots=True)
    b.cue(Slots({"purple": state}))
    b.wait(3 * SECOND)
    seen = {
        (n, colour_of(p)) for _, frame in b.pixels.frames for n, p in enumerate(frame) if any(p)
    }
    assert seen == {(7 + 4, colour)}


def test_slot_states_differ_to_someone_who_sees_no_colour(bench):
    def shades(state):
        b = bench(slots=True)
        b.cue(Slots({"red": state}))
        seen = []
        for _ in range(60):
            b.wait(34 * MS)
            seen.append(max(b.pixels.showing[7]))
        return tuple(sorted(seen)), sum(one != two for one, two in pairwise(seen + seen[:1]))

    assert len({shades(state) for state in LOOKS}) == len(LOOKS)


def test_mice_that_are_waiting_never_blink(bench):
    b = bench(slots=True)
    b.cue(Slots({"red": "ready", "blue": "frozen", "white": "empty"}))
    assert b.pixels.lit == [7, 10, 12]
    assert b.resting


def test_with_no_voice_one_lights_every_pip_and_other_numbers_blink(bench):
    b = bench()
    b.roll("green")
    b.wait(SECOND)
    b.cue(Called(7, b.now, spoken=False))
    assert b.pixels.lit == []
    b.wait(400 * MS)
    assert b.colours == {"green"}
    b.cue(Called(1, b.now, spoken=False))  # straight after a change, and still not held back
    assert (len(b.pixels.lit), b.colours) == (7, {"aqua"})
    b.wait(2 * SECOND)
    assert b.colours == {"green"}


def test_a_spoken_call_or_a_stale_one_does_not_show(bench):
    b = bench()
    b.roll("green")
    b.wait(3 * SECOND)
    b.cue(Called(1, b.now, spoken=True))
    b.cue(Called(1, b.now - 2 * SECOND, spoken=False))
    assert len(b.pixels.frames) == 2


def test_a_flash_lights_every_pixel_at_once_and_then_the_roll_is_back(bench):
    b = bench(slots=True)
    b.roll("green")
    b.cue(Flash())
    assert len(b.pixels.lit) == 13
    b.wait(SECOND)
    assert (len(b.pixels.lit), b.colours) == (3, {"green"})


CUES = st.one_of(
    st.sampled_from([Tumble(), Flash()]),
    st.builds(Die, st.sampled_from((*COLOURS, None)), st.builds(Receipt, st.just(0))),
    st.builds(Slots, st.dictionaries(st.sampled_from(COLOURS), st.sampled_from(list(LOOKS)))),
    st.sampled_from([1, 7]),
)


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    cues=st.lists(st.tuples(CUES, st.sampled_from([1, 40, 170, 500])), min_size=20, max_size=40),
    shape=st.sampled_from(["face", "ring", "pixel"]),
    brightness=st.sampled_from([0.05, 0.3, 1]),
    milliamps=st.sampled_from([100, 300, 5000]),
)
def test_no_cues_can_pass_the_limits(bench, cues, shape, brightness, milliamps):
    b = bench(shape=shape, slots=True, brightness=brightness, max_milliamps=milliamps)
    for cue, gap in cues:
        b.cue(Called(cue, b.now, spoken=False) if isinstance(cue, int) else cue)
        b.wait(gap * MS)
    for _, frame in b.pixels.frames:
        assert max(map(max, frame)) <= 255 * brightness
        assert sum(1 + 20 * sum(pixel) / 255 for pixel in frame) <= milliamps
    changes = [at for at, _ in b.pixels.frames[1:]]
    assert all(later - at > SECOND for at, later in zip(changes, changes[6:], strict=False))
    b.die.close()
