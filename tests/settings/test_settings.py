import re
from pathlib import Path

import pytest

from catbox import Refusal
from catbox.settings.model import Settings
from catbox.settings.reading import load_settings, parse_settings
from catbox.settings.template import manual, template


def test_none_is_needed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_settings(None) == Settings()


def test_the_written_file_changes_nothing_until_it_is_edited():
    written = parse_settings(template(), "catbox.toml")
    assert (written.wires(), written.game, written.cards) == (
        Settings().wires(),
        Settings().game,
        Settings().cards,
    )


def test_every_line_of_the_written_file_can_be_switched_on():
    settings = parse_settings(re.sub(r"(?m)^#(?=\S)", "", template()), "catbox.toml")
    assert (settings.players, len(settings.displays)) == ({"cat": "Mum"}, 1)


def test_the_manual_lists_every_setting():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    assert manual() in page, "run `make docs`"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad(tmp_path, encoding):
    path = tmp_path / "catbox.toml"
    path.write_bytes('[players]\r\nred =\xa0"Mam\xe1"\r\n'.encode(encoding))
    assert load_settings(path).players == {"red": "Mam\xe1"}


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("[gmae]", 1, "Did you mean 'game'"),
        ("[game]\n\nformt = 'match'", 3, "Did you mean 'format'"),
        ("format = 'match'", 1, "It belongs under [game]"),
        ("[game]\nformat = 'knockout'", 2, '"classic", "match", "timed"'),
        ("[game]\nminutes = -1", 2, "over 0"),
        ("[game]\nminutes = nan", 2, "a number"),
        ("[game]\nminutes = 'ten'", 2, "a number"),
        ("[game]\nthrows_each = true", 2, "a whole number"),
        ("[game]\nwindow_ms = 50", 1, "more than min_reaction_ms"),
        ("game = 3", 1, "a table of settings"),
        ("[inputs.red]\n[inputs.blue]\nlag_ms = 900", 3, "inputs.blue.lag_ms"),
        ("[inputs.rde]\npin = 4", 1, "Did you mean 'red'"),
        ("[inputs.red]\npin = 6", 2, "Pin 6 is used twice, by yellow and by red"),
        ("[inputs]\nbowl.pin = 10", 2, 'driver = "off"'),
        ("[players]\nred = 'Mum'\nblue = 'mum'", 1, "Change one name"),
        ('[players]\nred = "\\u001b[2J"', 1, "control character"),
        ("[head_starts]\nnobody = 100", 2, "has no 'nobody'"),
        ("[[displays]]\nkind = 'line'\n[[displays]]\nkind = 'line'\nrows = 99", 5, "up to 8"),
        ("[[displays]]\nrows = 2", 1, "needs `kind`"),
        ("[displays]\nkind = 'line'", 1, "double brackets"),
        ("[game]\nformat = match", 2, "straight quotes"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cure(text, line, cure):
    with pytest.raises(Refusal) as refusal:
        parse_settings(text, "catbox.toml")
    assert f"line {line}" in str(refusal.value)
    assert cure in str(refusal.value)
