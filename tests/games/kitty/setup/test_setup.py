"""`catbox setup` on simulated pins, with mats wired in the ways that people wire them."""

import tomllib

import pytest
from click.testing import CliRunner

from catbox.app.cli.main import main
from catbox.core.errors import Refusal
from catbox.core.inputs import COLOURS, INPUTS, OUTER
from catbox.core.time import MS
from catbox.devices.pins.settings import DEFAULT_PINS, Wire
from catbox.devices.pins.simulated import SimPins
from catbox.games.kitty.setup.probe import Probe
from catbox.games.kitty.setup.simulated_mat import Contact, SimulatedMat
from catbox.settings.reading import load_settings


@pytest.fixture
def config(tmp_path):
    return tmp_path / "catbox.toml"


@pytest.fixture
def set_up(config, monkeypatch):
    """Runs the command on a mat that need not be wired as the settings say."""

    def run(mat, *words, typed=""):
        mat = mat if isinstance(mat, SimulatedMat) else SimulatedMat(mat)
        monkeypatch.setattr(SimulatedMat, "wired_as", lambda settings: mat)
        arguments = ["setup", "--sim", "--config", str(config), *words]
        return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)

    return run


def pins_in(config):
    return {name: wire.pin for name, wire in load_settings(config).wires().items()}


def test_it_learns_a_mat_whose_every_wire_went_to_another_pin(set_up, config):
    usual = list(DEFAULT_PINS.values())
    pins = dict(zip(DEFAULT_PINS, usual[5:] + usual[:5], strict=True))
    result = set_up({name: Contact(pin) for name, pin in pins.items()}, *INPUTS)
    assert result.exit_code == 0
    assert "It is on GPIO22 (header pin 15), and its outer sensor on GPIO21" in result.output
    assert pins_in(config) == pins


def test_the_usual_mat_takes_two_moves_a_part_and_no_typing(config):
    result = CliRunner().invoke(main, ["setup", "--sim", "--config", str(config)])
    asked = [line for line in result.output.splitlines() if line[:2] == "  " and "GPIO" not in line]
    assert (result.exit_code, len(asked), pins_in(config)) == (0, 14, DEFAULT_PINS)


def test_a_mouse_with_one_sensor_is_learnt_and_told_of(set_up, config):
    result = set_up({"red": Contact(5)}, "red")
    assert (result.exit_code, "No outer sensor answered" in result.output) == (0, True)
    assert pins_in(config) == DEFAULT_PINS  # it may only have been lifted straight up


def test_a_mouse_that_rests_on_both_its_sensors_is_learnt_by_which_it_leaves_first(set_up, config):
    class Small(SimulatedMat):
        def move(self, name, on):
            super().move(name, on)
            if on:
                self.move_at(OUTER[name], True, self.clock.now() + self.reach)

    set_up(Small({"red": Contact(4), "red_outer": Contact(5, on=True, off=False)}), "red")
    wires = load_settings(config).wires()
    assert (wires["red"], wires["red_outer"]) == (Wire(4, True, "up"), Wire(5, False, "up"))


@pytest.mark.parametrize(("outer", "lag_ms"), [({}, 4.2), ({"red_outer": Contact(4)}, 0)])
def test_what_was_measured_on_an_old_mat_lasts_until_a_new_one_is_learnt(
    set_up, config, outer, lag_ms
):
    config.write_text("[inputs.red]\npin = 5\nlag_ms = 4.2\nlets_go_mm = 12.5\n")
    set_up({"red": Contact(5)} | outer, "red")
    settings = load_settings(config)
    assert (settings.inputs["red"].lag_ms, "red_outer" in settings.wires()) == (lag_ms, bool(outer))


def test_learning_a_sensor_switches_it_back_on(set_up, config):
    config.write_text("[inputs.red]\nenabled = false\n")
    set_up({"red": Contact(5)}, "red")
    assert pins_in(config) == DEFAULT_PINS


@pytest.mark.parametrize("reach_ms", [0, 390, 410, 430, 450, 3000])
@pytest.mark.parametrize("before", ["", '[inputs.red]\nactive = "high"\n'])
@pytest.mark.parametrize(
    ("on", "off", "wire"),
    [
        (False, None, Wire(5, True, "up")),  # closes to ground
        (None, False, Wire(5, False, "up")),  # opens from ground
        (True, None, Wire(5, False, "down")),  # closes to 3.3 V
        (None, True, Wire(5, True, "down")),  # opens from 3.3 V
    ],
)
def test_it_learns_the_polarity_and_pull_of_any_switch(
    set_up, config, on, off, wire, before, reach_ms
):
    config.write_text(before)
    mat = SimulatedMat({"red": Contact(5, on, off)})
    mat.reach = reach_ms * MS
    assert set_up(mat, "red").exit_code == 0
    assert load_settings(config).wires()["red"] == wire


@pytest.mark.parametrize("reach_ms", range(380, 480, 10))
def test_a_board_that_drives_its_pin_keeps_the_pull_that_it_had(set_up, config, reach_ms):
    config.write_text('[inputs.red]\npull = "none"\n')
    mat = SimulatedMat({"red": Contact(5, on=True, off=False)})
    mat.reach = reach_ms * MS
    set_up(mat, "red")
    assert load_settings(config).wires()["red"] == Wire(5, False, "none")


@pytest.mark.parametrize(
    ("name", "bounce_ms", "settle_ms"),
    [
        ("red", (), 30),
        ("red", (0.4, 1), 30),
        ("red", (3, 63), 90),  # a worn contact
        ("red", (5, 10, 15, 20, 25, 30, 35, 40), 30),  # long, but with no long gap
        ("red", (150, 300), 30),  # a fumbling hand
        ("bowl", (4, 124), 180),  # a rebound
    ],
)
def test_settle_outlasts_the_longest_gap_in_a_bounce(set_up, config, name, bounce_ms, settle_ms):
    set_up({name: Contact(DEFAULT_PINS[name], bounce_ms=bounce_ms)}, name)
    assert load_settings(config).inputs[name].settle_ms == settle_ms


def test_it_keeps_what_was_there(set_up, config):
    before = (
        '# Our mat\n[players]\nred = "Gran"  # she insists\n\n'
        "[inputs.red]\npin = 5  # the long wire\nlag_ms = 12\n\n[game]\nthrows_each = 5\n"
    )
    config.write_text(before)
    set_up({"red": Contact(4)}, "red")
    learnt = 'active = "low"\npull = "up"\nsettle_ms = 30\n'
    assert config.read_text() == before.replace("= 5  #", "= 4  #").replace("12\n", f"12\n{learnt}")


def test_an_input_whose_pin_was_taken_gets_the_one_that_was_given_up(set_up, config):
    result = set_up({"red": Contact(6)}, "red")
    assert "Yellow\n  Its pin is another's, so it now has GPIO5" in result.output
    assert pins_in(config) == DEFAULT_PINS | {"red": 6, "yellow": 5}


def test_a_dead_sensor_is_named_and_the_rest_are_saved(set_up, config):
    result = set_up({"red": Contact(5), "bowl": Contact(23)}, "red", "blue", "bowl", typed="y\nn\n")
    assert result.exit_code == 1
    assert result.output.count("No pin changed") == 2
    assert "run: catbox setup blue" in result.output
    assert set(load_settings(config).inputs) == {"red", "red_outer", "bowl"}


def test_giving_up_leaves_the_file_alone(set_up, config):
    config.write_text("# mine\n")
    assert set_up({"red": Contact(27)}, "red", "blue").exit_code == 1  # nobody answers
    assert config.read_text() == "# mine\n"


def test_two_sensors_on_one_pin_are_found_out(set_up, config):
    result = set_up({"red": Contact(5), "blue": Contact(5)}, "red", "blue", typed="n\n")
    assert "Only GPIO5 (header pin 29) changed, which belongs to something else" in result.output
    assert pins_in(config) == DEFAULT_PINS


class Crosstalk(SimulatedMat):
    """Moving `cause` moves `others` too, and they get there first."""

    def __init__(self, contacts, cause, others, lead=50 * MS):
        super().__init__(contacts)
        self.cause, self.others, self.lead = cause, others, lead

    def move(self, name, on):
        for other in self.others if name == self.cause else ():
            super().move(other, on)
        self.reach += self.lead
        super().move(name, on)
        self.reach -= self.lead


def test_pins_that_change_together_are_not_guessed_between(set_up, config):
    mat = Crosstalk({"red": Contact(27), "stray": Contact(16)}, "red", ["stray"], lead=0)
    result = set_up(mat, "red", typed="n\n")
    assert "GPIO16 (header pin 36), GPIO27 (header pin 13) changed together" in result.output
    assert not config.exists()


def light_build():
    boards = {colour: Contact(DEFAULT_PINS[colour], on=True, off=False) for colour in COLOURS}
    return Crosstalk(boards | {"bowl": Contact(27)}, "bowl", COLOURS)


def test_it_notices_sensors_that_the_bowls_shadow_fools(set_up, config):
    assert "takes the bowl for a mouse" in set_up(light_build()).output
    assert all(load_settings(config).kitty.sensor(colour).shadow for colour in COLOURS)
    assert pins_in(config)["bowl"] == 27


def test_light_sensors_get_their_lag_and_do_not_hide_the_bowl(set_up, config):
    set_up(light_build(), *COLOURS, "--sensor", "light")
    assert "takes the bowl" not in set_up(light_build(), "bowl").output
    settings = load_settings(config)
    assert (settings.kitty.sensor("red").lag_ms, settings.kitty.sensor("bowl").lag_ms) == (25, 0)
    assert pins_in(config)["bowl"] == 27


def test_a_sensor_that_sticks_is_not_saved(set_up, config):
    class Sticky(SimulatedMat):
        def move(self, name, on):
            super().move(name, True)

    result = set_up(Sticky({"red": Contact(5, bounce_ms=())}), "red", typed="n\n")
    assert "did not follow" in result.output
    assert not config.exists()


def test_a_chattering_pin_is_not_taken_for_a_mouse(set_up, config):
    chatter = Contact(16, bounce_ms=tuple(range(70, 28_070, 70)))
    mat = SimulatedMat({"red": Contact(27), "noise": chatter})
    mat.move("noise", True)
    set_up(mat, "red")
    assert pins_in(config)["red"] == 27


def test_it_leaves_alone_the_buses_and_any_spare_pin_that_is_in_use(set_up, tmp_path, monkeypatch):
    (tmp_path / "soc/soc:sound/sound/card0").mkdir(parents=True)
    monkeypatch.setattr("catbox.devices.pins.settings.PLATFORM", tmp_path)
    mat, asked = SimulatedMat({}), set()

    def source_for(wires):
        asked.update(wire.pin for wire in wires.values())
        if "GPIO4" in wires:
            raise Refusal("pin 4 is in use")
        return SimPins(wires, mat.clock.now)

    mat.probe = Probe(source_for, mat.clock)
    assert "No pin changed" in set_up(mat, "red", typed="n\n").output
    assert asked.isdisjoint({0, 1, 2, 3, 7, 8, 9, 10, 11, 14, 15, 18, 19, 20, 21})
    assert 27 in mat.probe.pulls


def test_buttons_are_learnt_by_name(config):
    result = CliRunner().invoke(main, ["setup", "--sim", "--config", str(config), "Start"])
    assert "Start\n  Hold the button down" in result.output
    assert list(tomllib.loads(config.read_text())["inputs"]) == ["start"]


def test_a_rehearsal_does_not_touch_the_real_settings(config):
    result = CliRunner().invoke(main, ["setup", "--sim"], env={"CATBOX_CONFIG": str(config)})
    assert result.exit_code == 0
    assert "It is on GPIO23" in result.output
    assert not config.exists()


@pytest.mark.parametrize("text", ["[inputs.red]\npin = 6\n", '[pins]\nchip = "no-such-chip"\n'])
def test_it_refuses_before_anyone_has_lifted_a_mouse(config, text):
    config.write_text(text)
    result = CliRunner().invoke(main, ["setup", "--config", str(config)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert config.read_text() == text


@pytest.mark.parametrize("flag", ["--measure", "--no-measure"])
def test_a_withdrawn_flag_is_refused_with_its_cure(flag):
    result = CliRunner().invoke(main, ["setup", "--sim", flag])
    assert (result.exit_code, "Leave out --measure" in result.stderr) == (2, True)
