import re
from pathlib import Path

import pytest

from catbox import Refusal
from catbox.games.kitty.rules.settings import Handicap
from catbox.settings.model import Settings
from catbox.settings.reading import load_settings, parse_settings
from catbox.settings.template import template
from tools.settings_page import manual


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
        ("[game]\nformat = 'knockout'", 2, '"classic", "match", "solo", "timed"'),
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
        ("[players]\nred = ' Gran'\nblue = 'Gran '", 1, "Change one name"),
        ("[players]\nred = 'Zo\u00eb'\nblue = 'Zoe\u0308'", 1, "Change one name"),
        ("[cards.seats.red]\nname = 'Al'\n[cards.seats.blue]\nname = 'al '", 4, "Change one name"),
        ("[handicaps.'']", 1, "1 to 24 characters"),
        ("[sound]\nvolume = '50'", 2, "Leave out the quotes"),
        ("[web]\nnames = 'pi.home'", 2, "square brackets"),
        ("[web]\nnames = ['http://pi.home']", 2, "the name alone"),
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


def refusal_of(text):
    with pytest.raises(Refusal) as refusal:
        parse_settings(text, "catbox.toml")
    return str(refusal.value)


@pytest.mark.parametrize(
    ("section", "typed", "advice", "meant"),
    [
        ("players", "red = Aunt May", "text in straight quotes", 'red = "Aunt May"'),
        ("players", "red = Zo\u00eb  # four", "text in straight quotes", 'red = "Zo\u00eb"'),
        ("players", "red = \u201cMum\u201d", "text in straight quotes", 'red = "Mum"'),
        ("players", 'red = "Mum', "one at each end", 'red = "Mum"'),
        ("players", "red = 'D'Arcy'", "text in straight quotes", 'red = "D\'Arcy"'),
        ("players", "red = No", "text in straight quotes", 'red = "No"'),
        ("web", "enabled = True", "small letters", "enabled = true"),
        ("web", "enabled = no", "true or false", "enabled = false"),
        ("web", "listen = 0.0.0.0", "text in straight quotes", 'listen = "0.0.0.0"'),
        ("web", "names = [pi, den]", "each item", 'names = ["pi", "den"]'),
        ("die", "driver = off", "text in straight quotes", 'driver = "off"'),
        ("sound", "volume = 50%", "Leave out the %", "volume = 50"),
        ("pace", "chance_of_one = 50 %", "share of 1", "chance_of_one = 0.5"),
        ("game", "minutes = 7,5", "not a comma", "minutes = 7.5"),
        ("game", "minutes = .5", "plainly", "minutes = 0.5"),
        ("game", "minutes = 1 hour", "number of minutes", "minutes = 60"),
        ("game", "window_ms = 2,5s", "milliseconds", "window_ms = 2500"),
        ("game", "start_points = 1,000", "plainly", "start_points = 1000"),
        ("game", "throws each = 2", "Join the words", "throws_each = 2"),
        ("game", "minutes: 5", "key = value", "minutes = 5"),
        ("game", "minutes = 5 ; short", "comment with #", "minutes = 5"),
        ("inputs.red", "pin = 05", "plainly", "pin = 5"),
        ("sound", r'recordings = "C:\Users\Al"', "single quotes", r"recordings = 'C:\Users\Al'"),
        ("sound", r'recordings = "C:\temp\new"', "single quotes", r"recordings = 'C:\temp\new'"),
        ("sound", r"recordings = D:\voice", "single quotes", r"recordings = 'D:\voice'"),
    ],
)
def test_a_slip_is_shown_the_line_that_was_meant(section, typed, advice, meant):
    said = refusal_of(f"[{section}]\n{typed}\n\n[pins]\n")
    assert said.startswith("catbox.toml, line 2: ")
    assert advice in said and said.endswith(f": {meant}")
    parse_settings(f"[{section}]\n{meant}", "catbox.toml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[game]\n[pace]\n[game]", "line 3: The section 'game' is here twice"),
        ("\n[game]\n[game]", "the one at line 2"),
        ("[game]\nminutes = 5\nminutes = 6\n", "line 3: 'minutes' is set twice"),
        ("[game]\nminutes =", "line 2: 'minutes' has no value"),
        ("[game", "line 1: Write a section's name"),
        ("// ours", "line 1: Begin a comment with #"),
        ("Our settings", "line 1: This is not a setting"),
        ("[web]\nnames = ['a'\nport = 1", "A list is not closed"),
        ("a = " + "[" * 60_000, "too many brackets"),
        ("a = " + "1" * 60_000, "too many brackets or digits"),
    ],
    ids=lambda value: value[:30],
)
def test_a_slip_of_layout_is_named(text, words):
    assert words in refusal_of(text)


@pytest.mark.parametrize("part", ["a.", '"a".', "'a' . ", '"\\"".'])
@pytest.mark.parametrize("line", ["{}b = 1", "[{}b]", "x = {{ {}b = 1 }}"])
def test_an_endless_key_never_reaches_the_parser(part, line):
    assert "so many dots" in refusal_of(line.format(part * (60_000 // len(part))))


@pytest.mark.parametrize(
    "line", ["password = hunter2", "password = ['hunter2']", "password hunter2"]
)
def test_a_password_is_never_repeated(line):
    assert "hunter2" not in refusal_of(f"[mqtt]\nuser = 'box'\n{line}")


def test_a_path_with_its_backslashes_doubled_is_read():
    assert parse_settings(r'sound.recordings = "C:\\new"', "").sound.recordings == r"C:\new"


def test_a_name_matches_whatever_its_spaces_case_and_accents():
    text = "[players]\nred = ' Zoe\u0308 '\n[handicaps]\n'ZO\u00cb '.bonus = 12\nTom = {}"
    setup = parse_settings(text, "catbox.toml").kitty
    assert (setup.names, setup.handicaps) == ({"red": "Zo\u00eb"}, {"red": Handicap(bonus=12)})


def test_a_file_that_names_an_edition_still_opens():
    assert parse_settings("[game]\nedition = 1\nminutes = 5", "old").game.minutes == 5


def test_a_language_may_be_in_capitals():
    assert parse_settings('language = "DE"', "file").language == "de"
