import io
import subprocess
import sys

import pytest
from pypdf import PdfReader
from rich.console import Console

from catbox.core.errors import Refusal
from catbox.games.cards.play.commands import Start
from catbox.games.cards.play.lobby import seat_table
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.settings import COLOURS, CardSettings, Chair
from catbox.games.cards.terminal.session import CardTerminal
from tests.games.cards.dealing import CardTable


def catbox(*arguments, typed="", prelude=""):
    program = [sys.executable, "-c", f"{prelude}\nfrom catbox.app.cli.main import main; main()"]
    return subprocess.run(
        [*program, *map(str, arguments)], input=typed, capture_output=True, text=True, timeout=120
    )


class Keyboard:
    def __init__(self, seats, *, screen=False, **rules):
        self.table, self._out = CardTable(seats, {"red": "[b]Mum"}, **rules), io.StringIO()
        console = Console(
            file=self._out, width=200, force_terminal=screen, markup=False, highlight=False
        )
        self.terminal = CardTerminal(self.table.box, console)
        self.table.box.add_output(self.terminal)
        self.table.obey(Start())

    def type(self, *lines):
        """Returns what was printed in reply."""
        before = len(self._out.getvalue())
        for line in lines:
            self.terminal.hear(line)
            self.table.wait(30_000)
        return self._out.getvalue()[before:]

    @property
    def round(self):
        return Match.replay(self.table.saved()).round


def test_a_round_at_the_keyboard():
    keys = Keyboard({"red": {"hints": True, "adds_up": True}, "blue": {"bot": "sound"}}, rounds=1)
    first, _, _, last = keys.round.hands["red"]
    assert f"[b]Mum (red) [ {first} ] [ ? ] [ ? ] [ {last} ]" in " ".join(keys.type("").split())
    assert "[ ? ] [ ? ] [ ? ] [ ? ]" in " ".join(keys.type("").split())
    assert "only at the end of your turn" in keys.type("k")
    assert "'5' is not one of the choices" in keys.type("5")
    drawn = keys.round.pile[0]
    assert f"you drew the {drawn}" in keys.type(" D ")
    assert keys.table.mine("red").hint.text in keys.type("h")
    assert "keeps it as their second card" in keys.type("2")
    assert keys.round.hands["red"][1] == drawn
    assert "how many?" in keys.type("k")
    assert "That's right!" in keys.type(str(sum(keys.round.hands["red"])))
    assert "the game!" in keys.type("")


def test_asking_for_a_hint_says_how_to_turn_them_on():
    keys = Keyboard({"red": {}, "blue": {"bot": "sound"}})
    assert "catbox family '[b]Mum' --hints" in keys.type("h")
    keys = Keyboard({"green": {}, "blue": {"bot": "sound"}})
    assert "hints = true under [cards.seats.green]" in keys.type("h")


@pytest.mark.parametrize(
    ("card", "typed", "told"),
    [
        ("peek", "p 3", "peeks at their third card"),
        ("swap", "s 1 blue 4", "Mum's first card and Blue's fourth card change places"),
        ("swap", "s2b3", "Mum's second card and Blue's third card change places"),
        ("swap", "s 1 green 4", "Swap with another player"),
        ("draw2", "d", "draws two!"),
    ],
)
def test_the_powers_at_the_keyboard(card, typed, told):
    games = (Keyboard({"red": {}, "blue": {"bot": "sound"}}, seed=seed) for seed in range(200))
    keys = next(keys for keys in games if keys.round.pile[0] == card)
    assert told in keys.type("", "", "d", typed)


def test_a_screen_is_wiped_when_the_cards_go_down():
    keys = Keyboard({"red": {}, "blue": {}}, screen=True)
    assert keys.type("").split("\x1b[2J")[-1].count("[ ? ]") == 6
    assert keys.type("").split("\x1b[2J")[-1].count("[ ? ]") == 8


def test_any_hand_is_mended_at_the_keyboard():
    keys = Keyboard({"red": {}, "blue": {}}, real_cards=True)
    assert "m 1 red 3 0 7 2" in keys.type("9999", "1111", "", "2222")
    assert "has 0 + 0 + 9 + 9 = 18" in keys.type("m 1 r 0 0 9 9")
    for again in ("m 1 red 0099", "m 2 red 2222"):
        assert "has those cards already" in keys.type(again)
    assert "Round 7 has no hand" in keys.type("m 7 blue 0000")
    keys.type("3333")
    assert keys.table.scores == {"red": 26, "blue": 16}


def test_named_players_are_remembered_and_flags_are_not(tmp_path):
    def asked(*arguments, typed=""):
        run = catbox("cards", *arguments, "--data", tmp_path, typed=typed)
        return " ".join((run.stdout + run.stderr).split())

    assert "numbers of Mum" in asked("Mum", "Zoë", "--real")
    again = asked(typed="n\n")
    assert "Mum, press Enter to look" in again
    assert "Scores so far: Mum 0, Zoë 0." in again
    assert "would be called 'Mum'" in asked("Mum", "mum")


def test_a_seed_repeats_a_fast_game(tmp_path):
    runs = [catbox("cards", "--bots", "--fast", "--seed", n, "--data", tmp_path) for n in (1, 1, 2)]
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert runs[0].stdout == runs[1].stdout != runs[2].stdout
    assert "Final scores: Red" in runs[0].stdout


def test_the_scorekeeper_stops_and_carries_on(tmp_path):
    settings = tmp_path / "catbox.toml"
    settings.write_text("[cards]\nrounds = 1\n[sound]\nenabled = false\n")
    command = ("cards", "--real", "--config", settings, "--data", tmp_path)
    first = catbox(*command, typed="1 2 3\r\n9,9,9,9\r\nu\r\n1 2 3 4\r\n")
    assert "'1 2 3' is not one of the choices" in first.stdout
    assert "again to carry on" in first.stdout
    second = catbox(*command, typed="y\n0 9 0 9\n\n")
    assert second.stdout.endswith("Final scores: Red 10, Yellow 18. Won by Red.\n")
    assert (first.stderr, second.stderr, second.returncode) == ("", "", 0)


def test_only_a_finished_match_is_exported_with_its_seed(tmp_path):
    def seeds():
        return catbox("export", "--format", "json", "--data", tmp_path).stdout.count('"seeded"')

    catbox("cards", "--fast", "--data", tmp_path)
    assert seeds() == 1
    assert "press Enter to look" in catbox("cards", "--data", tmp_path).stdout
    assert seeds() == 1


@pytest.mark.parametrize(
    ("rules", "names", "people", "against", "seats"),
    [
        (CardSettings(), {}, None, [], {"red": None, "yellow": "sound"}),
        (CardSettings(), {}, 2, ["strong"], {"red": None, "yellow": None, "green": "strong"}),
        (CardSettings(), {"cat": "Dad", "blue": "Mum"}, None, [], {"red": None, "blue": None}),
        (CardSettings(real_cards=True), {}, None, [], {"red": None, "yellow": None}),
        (
            CardSettings(real_cards=True, seats={"red": Chair("sound"), "blue": Chair()}),
            {}, None, [], {"red": None, "blue": None},
        ),
        (CardSettings(seats={"red": Chair("sound")}), {}, 6, [], dict.fromkeys(COLOURS)),
        (
            CardSettings(seats={"blue": Chair(), "white": Chair("sound")}),
            {"red": "Mum"}, None, ["strong"], {"blue": None, "red": "strong"},
        ),
    ],
)  # fmt: skip
def test_who_sits_where(rules, names, people, against, seats):
    seated = seat_table(rules, names, people, against, only_bots=False).seats
    assert {colour: seat.bot for colour, seat in seated.items()} == seats


def test_there_is_no_seventh_seat():
    with pytest.raises(Refusal, match="six seats"):
        seat_table(CardSettings(), {}, 6, ["sound"], only_bots=False)


@pytest.mark.parametrize(
    ("flags", "pages", "width"), [((), 6, 595), (("--backs", "--paper", "Letter"), 12, 612)]
)
def test_the_printed_deck(tmp_path, flags, pages, width):
    assert catbox("deck", "-o", tmp_path / "deck.pdf", *flags).returncode == 0
    sheets = PdfReader(tmp_path / "deck.pdf").pages
    assert [round(sheet.mediabox.width) for sheet in sheets] == [width] * pages
    words = "".join(sheet.extract_text() for sheet in sheets)
    assert [words.count(power) for power in ("Peek", "Swap", "Draw 2")] == [3, 3, 3]
