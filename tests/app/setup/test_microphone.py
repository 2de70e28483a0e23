"""The microphone's step of `catbox setup`. What it makes of a sound is tested with the device."""

from click.testing import CliRunner

from catbox.app.cli.main import main


def set_up(folder, *words):
    config = folder / "catbox.toml"
    config.write_text('[microphone]\ndevice = "no-such-card"\n')
    arguments = ["setup", "--config", str(config), *words]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_a_microphone_that_is_not_there_is_left_to_mend_and_no_pin_is_opened(tmp_path):
    result = set_up(tmp_path, "microphone")
    assert result.exit_code == 1
    assert "run: catbox setup microphone" in result.output
    assert "off the mat" not in result.output


def test_it_cannot_be_rehearsed(tmp_path):
    result = set_up(tmp_path, "microphone", "--sim")
    assert (result.exit_code, "Leave out --sim" in result.stderr) == (2, True)
