"""The measuring part of `catbox setup`: typed answers, and hands that do as the screen says."""

from contextlib import nullcontext

import click
import pytest
from click.testing import CliRunner

from catbox.app.cli.main import main
from catbox.app.doctor.sensors import check_fairness
from catbox.app.setup.simulated_mat import Contact, SimulatedMat
from catbox.core.time import MS
from catbox.settings.reading import load_settings, settings_from
from tests.devices.die.spi import Pixels


class Family:
    """Only red has a sensor."""

    def __init__(self, monkeypatch, config):
        self.config = config
        self.mat = SimulatedMat({"red": Contact(5)})
        self.moves = {"Put the red": True, "Lift it": False, "Slide it": False}
        echo = click.echo

        def obey(words="", **how):
            echo(words, **how)
            for phrase, on in self.moves.items():
                if phrase in words:
                    self.mat.move("red", on)

        monkeypatch.setattr(click, "echo", obey)
        monkeypatch.setattr(
            "catbox.app.setup.dialogue.real_probe", lambda pins: nullcontext(self.mat.probe)
        )

    def set_up(self, answers, *words):
        self.mat.move("red", False)
        self.mat.clock.wait(self.mat.clock.now() + 2 * self.mat.reach, ())
        self.mat.probe.watch({})
        arguments = ["setup", "red", "--config", str(self.config), *(words or ["--measure"])]
        typed = "".join(f"{answer}\n" for answer in ["", *answers])
        return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)

    @property
    def red(self):
        return load_settings(self.config).inputs["red"]


@pytest.fixture
def family(monkeypatch, tmp_path):
    return Family(monkeypatch, tmp_path / "catbox.toml")


def test_three_slides_give_the_place_and_its_allowance(family):
    assert family.set_up([11, "10,5", "11.5 mm"]).exit_code == 0
    assert (family.red.lets_go_mm, family.red.lag_ms) == (11, 1.5)  # √1100 - √1000


@pytest.mark.parametrize(
    ("reading", "advice"), [(16, "6 mm towards the middle"), (6, "4 mm towards the circle")]
)
def test_a_sensor_that_is_out_of_place_is_moved_and_measured_afresh(family, reading, advice):
    assert advice in family.set_up([reading, "y", 9, 9, 9]).output
    assert (family.red.lets_go_mm, family.red.lag_ms) == (9, -1.6)


def test_a_sensor_that_cannot_be_moved_is_allowed_for(family):
    assert family.set_up([20, "n", 20, 20]).output.count("Moved?") == 1
    assert family.red.lag_ms == 13.1


def test_a_lag_that_was_set_by_hand_is_kept_however_often_it_is_measured(family):
    family.config.write_text("[inputs.red]\nlag_ms = 12\n")
    for reading, lag in ((11, 13.5), (11, 13.5), (10, 12)):
        family.set_up([reading] * 3)
        assert family.red.lag_ms == pytest.approx(lag, abs=0.05)


def test_another_kind_of_sensor_brings_its_own_lag(family):
    family.set_up([11] * 3)
    family.set_up([], "--sensor", "light")
    assert family.red.lag_ms == 26.5


@pytest.mark.parametrize("typed", ["ten", "-1", "41", "nan", "1e999"])
def test_a_reading_that_cannot_be_is_asked_for_again(family, typed):
    assert "from 0 to 40" in family.set_up([typed, 10, 10, 10]).output
    assert family.red.lets_go_mm == 10


@pytest.mark.parametrize(("answers", "status"), [([10, ""], 0), ([10], 1)])
def test_skipping_or_walking_away_keeps_the_wiring(family, answers, status):
    assert family.set_up(answers).exit_code == status
    assert (family.red.pin, family.red.lets_go_mm) == (5, None)


def test_a_script_is_asked_nothing_new(family):
    result = family.set_up([], "--sensor", "reed")
    assert (result.exit_code, "Slide" in result.output) == (0, False)


def test_a_sensor_that_never_lets_go_is_named(family):
    del family.moves["Slide it"]
    result = family.set_up([])
    assert result.exit_code == 1
    assert "never let go" in result.output
    assert "run: catbox setup red" in result.output


@pytest.mark.parametrize(("lag_ms", "saved"), [(31, 27.7), (None, 21.7)])
def test_the_die_times_a_photoresistor(family, monkeypatch, tmp_path, lag_ms, saved):
    """With None the flash is not seen, and the usual lag stands."""

    class Frames(list):
        def append(self, frame):
            super().append(frame)
            at, pixels = frame
            lit = any(map(any, pixels))
            family.mat.move_at("red", not (lit and lag_ms), at + (lag_ms or 0) * MS)

    die = Pixels(monkeypatch, tmp_path, family.mat.clock.now)
    die.frames = Frames()
    family.config.write_text(f'[die]\ndevice = "{die.device}"\n')
    result = family.set_up([8, 8, 8, 8, 8, "y"], "--sensor", "light", "--measure")
    assert ("saw the die flash" in result.output, result.exit_code) == (not lag_ms, not lag_ms)
    assert family.red.lag_ms == saved
    assert die.lit == []


def test_with_no_die_the_slides_are_still_saved(family, tmp_path):
    family.config.write_text(f'[die]\ndevice = "{tmp_path / "none"}"\n')
    assert (
        "needs SPI" in family.set_up([8, 8, 8, 8, 8, "y"], "--sensor", "light", "--measure").output
    )
    assert family.red.lets_go_mm == 8


@pytest.mark.parametrize("kind", ["infrared", "reed", "light"])
def test_a_rehearsal_measures_every_seat_and_satisfies_the_doctor(tmp_path, kind):
    config = tmp_path / "catbox.toml"
    result = CliRunner().invoke(main, ["setup", "--sim", "--sensor", kind, "--config", str(config)])
    assert result.exit_code == 0
    (finding,) = check_fairness(load_settings(config))
    assert (finding.status, "Not measured" in finding.found) == ("ok", False)


def doctor(**inputs):
    (finding,) = check_fairness(settings_from({"inputs": inputs}))
    return f"{finding.status}: {finding.found} {finding.cure}"


def test_the_doctor_gives_the_difference_between_seats_and_the_cure():
    said = doctor(red={"lets_go_mm": 9, "lag_ms": -1.6}, blue={"lets_go_mm": 20, "lag_ms": 13.1})
    assert said.startswith("warn: The seats differ by 14.7 ms (red reports first and blue last)")
    assert "Up to 6.1 ms remains" in said
    assert "Not measured: yellow, green, purple, white." in said
    assert "Move blue's sensor 10 mm towards the middle, then run `catbox setup blue`" in said


@pytest.mark.parametrize("red", [{}, {"lag_ms": 5}, {"lets_go_mm": 11}])
def test_the_doctor_claims_no_allowance_that_was_not_made(red):
    assert doctor(red=red).startswith("note: Where the sensors let go")
