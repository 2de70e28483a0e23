"""The installed box switches itself off, and says when it cannot start."""

import time

import pytest

from catbox.app.appliance import IdleSwitch, telling_of_failure
from catbox.core.cues import Say
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.time import SECOND
from catbox.devices.audio.samples import at_volume
from catbox.runtime.systemd import PowerSettings, Watchdog
from tests.devices.audio.conftest import plugin, room, voice  # noqa: F401
from tests.devices.die.spi import Pixels, colour_of
from tests.table import Table


@pytest.fixture
def off(tmp_path, monkeypatch):
    monkeypatch.setenv("CATBOX_POWER_OFF", str(tmp_path / "power-off"))
    return tmp_path / "power-off"


class Ears(Output):
    hears = (Say,)

    def __init__(self):
        self.heard = []

    def show(self, cue, now):
        if cue.words in (("box_sleepy",), ("box_goodbye",)):
            self.heard.append(cue.words[0])


class LeftAlone(Table):
    def __init__(self, minutes=30):
        super().__init__()
        self.ears, self.logged_in = Ears(), False
        self.box.add_output(self.ears)
        settings = PowerSettings(off_after_minutes=minutes)
        self.box.add_output(IdleSwitch(self.box, settings, lambda: self.logged_in), inline=True)

    def leave(self, minutes):
        self.box.run(deadline=self.box.now + round(minutes * 60 * SECOND))


def test_it_warns_after_29_minutes_and_switches_off_after_30(off):
    table = LeftAlone()
    table.leave(28.9)
    assert table.ears.heard == []
    table.leave(1)
    assert table.ears.heard == ["box_sleepy"] and not off.exists()
    table.leave(0.3)
    assert table.ears.heard == ["box_sleepy", "box_goodbye"] and off.exists()


def test_a_mouse_that_moves_after_the_warning_earns_another_half_hour(off):
    table = LeftAlone()
    table.leave(29.5)
    table.move("red", True)
    table.leave(29.8)
    assert table.ears.heard == ["box_sleepy"] * 2 and not off.exists()
    table.leave(0.5)
    assert off.exists()


def test_it_stays_on_while_somebody_is_logged_in(off):
    table = LeftAlone()
    table.logged_in = True
    table.leave(300)
    assert table.ears.heard == [] and not off.exists()
    table.logged_in = False
    table.leave(31)
    assert off.exists()


def test_a_setting_of_0_keeps_it_on(off):
    table = LeftAlone(minutes=0)
    table.leave(3000)
    assert table.ears.heard == [] and not off.exists()


def fail_to_start(config, *, gets_ready=False):
    with pytest.raises(Refusal), telling_of_failure(config):
        if gets_ready:
            Watchdog().ready()
        raise Refusal("The pins cannot be read.")


@pytest.fixture
def pixels(tmp_path, monkeypatch):
    return Pixels(monkeypatch, tmp_path, time.monotonic_ns)


@pytest.mark.parametrize(
    ("mistake", "line", "volume"), [("", "box_cannot_start", 80), ("[gme]", "box_bad_settings", 60)]
)
def test_a_box_that_keeps_failing_says_so_once(off, room, voice, mistake, line, volume):  # noqa: F811
    room.use_real_clock()
    speaker, config = room.plug("Speaker"), room.folder / "catbox.toml"
    config.write_text(mistake)
    fail_to_start(config)
    assert speaker.card.starts == 0
    fail_to_start(config)
    starts = speaker.card.starts
    fail_to_start(config)
    assert speaker.card.starts == starts
    speaker.card.now = time.monotonic_ns()
    sentence = voice.say([line])
    assert sentence and speaker.has_heard(at_volume(sentence, volume), speaker.card.epoch)


def test_the_die_is_left_orange_unless_the_box_had_started(off, pixels, tmp_path):
    config = tmp_path / "catbox.toml"
    config.write_text(f'sound.enabled = false\ndie.device = "{pixels.device}"')
    for _ in range(3):
        fail_to_start(config, gets_ready=True)
    assert pixels.frames == []
    for _ in range(2):
        fail_to_start(config)
    assert set(map(colour_of, pixels.showing)) == {"orange"}
