"""Changing a settings file, however its owner laid it out."""

import tomllib

import pytest

from catbox.core.errors import Refusal
from catbox.settings.editing import change_settings
from catbox.settings.reading import merged
from catbox.settings.template import template

CHANGES = {"inputs": {"red": {"pin": 27, "active": "high"}, "bowl": {"settle_ms": 90}}}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[game]\nminutes = 5",
        "[inputs]\n",
        "[inputs.red]\n#pin = 5\npin = 4\n#active = high, I think\n",
        "[game]\n#[inputs.red]\n#pin = 5\n",
        "[inputs]\nred = {pin = 4, lag_ms = 3}\n",
        "[inputs]\nred.pin = 4\nblue.lag_ms = 3\n",
        "inputs = {red = {pin = 4}}\n",
        "inputs = {}\n",
        "inputs.red.pin = 4\ngame.minutes = 5\n",
        "inputs.red.pin = 4\ngame.minutes = 5\ninputs.blue.pin = 16\n[pace]\nchant = false\n",
        "[inputs.blue]\npin = 4\n[game]\nminutes = 5\n[inputs.red]\npin = 16\n",
        '["inputs"."red"]\n"pin" = 0x10\n[[displays]]\nkind = "line"\n',
    ],
)
def test_every_layout_keeps_its_comment_and_its_settings(tmp_path, text):
    path = tmp_path / "catbox.toml"
    path.write_text(f"# mine\n{text}")
    change_settings(path, CHANGES)
    assert path.read_text().startswith("# mine\n")
    assert tomllib.loads(path.read_text()) == merged(tomllib.loads(text), CHANGES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_keeps_its_accents(tmp_path, encoding):
    path = tmp_path / "catbox.toml"
    path.write_bytes('[players]\r\nred = "Mémé"\r\n'.encode(encoding))
    change_settings(path, CHANGES)
    assert tomllib.loads(path.read_text("utf-8")) == {"players": {"red": "Mémé"}} | CHANGES


def test_a_link_and_the_files_mode_survive(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.touch(0o640)
    link.symlink_to(real)
    change_settings(link, CHANGES)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert tomllib.loads(real.read_text()) == CHANGES
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("text", ["[inputs.blue]\npin = 27\n", "not toml"])
def test_a_change_that_would_leave_bad_settings_is_refused(tmp_path, text):
    path = tmp_path / "catbox.toml"
    path.write_text(text)
    with pytest.raises(Refusal):
        change_settings(path, CHANGES)
    assert path.read_text() == text


def test_a_place_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="cannot be written"):
        change_settings(tmp_path / "file/catbox.toml", CHANGES)


def test_a_file_from_catbox_init_has_its_own_lines_filled_in(tmp_path):
    path = tmp_path / "catbox.toml"
    path.write_text(template())
    change_settings(path, {"inputs": {"red": {"pin": 27, "active": "high"}}})
    lines = zip(template().split("\n"), path.read_text().split("\n"), strict=True)
    assert {old: new for old, new in lines if old != new} == {
        "#pin = 5": "pin = 27",
        '#active = "low"': 'active = "high"',
    }
