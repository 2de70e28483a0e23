"""`catbox calibrate`, with a simulated microphone that hears the simulated card late."""

import random
from array import array

import pytest
from click.testing import CliRunner

from catbox.app.cli.main import main
from catbox.core.errors import Refusal
from catbox.devices.audio.samples import frames_in, pause
from catbox.settings.reading import load_settings


@pytest.fixture
def latency(plugin):
    from catbox.devices.audio import latency

    return latency


def calibrate(tmp_path, speaker, *arguments):
    config = tmp_path / "catbox.toml"
    config.write_text(f'# ours\n[sound]\ndevice = "{speaker}"\nlatency_ms = 400\n')
    return config, CliRunner().invoke(main, ["calibrate", "--config", str(config), *arguments])


def test_it_finds_the_delay_and_saves_it(room, tmp_path):
    room.use_real_clock()
    room.card.echo_frames = frames_in(237_000_000)
    config, result = calibrate(tmp_path, "card", "--microphone", "bare", "--save")
    assert result.exit_code == 0, result.output
    assert load_settings(config).sound.latency_ms == pytest.approx(237, abs=2)
    assert load_settings(config).sound.latency_device == "card"
    assert config.read_text().startswith("# ours")


@pytest.mark.parametrize(
    ("speaker", "microphone", "why"),
    [
        ("card", [], "There is no microphone"),
        ("card", ["--microphone", "nonsense"], "arecord -L"),
        ("card", ["--microphone", "null"], "microphone has no clock"),
        ("null", ["--microphone", "bare"], "has no clock"),
    ],
)
def test_it_refuses_what_it_cannot_measure(room, tmp_path, monkeypatch, speaker, microphone, why):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    room.use_real_clock()
    config, result = calibrate(tmp_path, speaker, "--save", *microphone)
    assert result.exit_code == 2 and why in result.stderr
    assert load_settings(config).sound.latency_ms == 400


@pytest.mark.parametrize("seed", range(5))
def test_a_faint_beep_is_found_in_noise_ahead_of_its_echo(latency, seed):
    noise = random.Random(seed)
    hiss = array("h", [round(noise.gauss(0, 300)) for _ in pause(650)])
    assert latency.beep_in(hiss) is None
    for start, share in ((2003, 16), (2400, 12)):
        for n, sample in enumerate(latency.BEEP):
            hiss[start + n] += sample // share
    assert latency.beep_in(hiss) == pytest.approx(2003, abs=32)  # 2 ms


def test_strays_are_left_out_and_a_scatter_is_refused(latency):
    assert latency.agreed([40, 41, 42, 43, 44, 300, 2]) == (42, 4, 5)
    assert latency.agreed([-1] * 7).ms == 0
    for delays in ([], [40] * 4, [0, 50, 100, 150, 200, 250, 300], [550] * 7):
        with pytest.raises(Refusal):
            latency.agreed(delays)
