"""What the box remembers aloud, from a real journal."""

import pytest

from catbox.core.cues import Say
from catbox.core.saved import Past
from catbox.games.kitty.rules.commands import Choose, End, Leave, Sit, Undo
from tests.app.evening import evening  # noqa: F401
from tests.games.kitty.playing import LateVoice, unfrozen_throw
from tests.games.kitty.test_solo import lose
from tests.table import Table


def feats(table):
    return [(feat.kind, feat.value) for feat in table.view.feats]


def game(table, *escapes):
    """Returns what was said."""
    before = len(table.cues(Say))
    table.do(Leave())
    table.start("red")
    for ms in escapes:
        unfrozen_throw(table, red=ms, bowl=900)
    table.do(End())
    table.wait(30_000)
    return " ".join(say.text for say in table.cues(Say)[before:])


def test_bests_a_first_win_and_the_tally_are_said_once_when_they_happen(evening):  # noqa: F811
    with evening() as table:
        table.do(Sit("cat", "Mum"), Sit("red", "Tom"), Choose(format="classic"))
        said = game(table, 500, 400)
        assert (said.count("Tom, that is your first win!"), "best" in said) == (1, False)
        assert feats(table) == [("first_win", 1)]
    with evening() as table:
        said = game(table, 450, 380, 390)
        assert (said.count("your best escape"), "first win" in said) == (1, False)
        assert said.index("Tom, your best escape yet! 380 milliseconds!") < said.index("510 ms")
        assert said.count("Wins tonight: Tom 2.") == 1
        assert feats(table) == [("escape", 380), ("tonight", 2)]


def test_a_solo_game_starts_from_the_best_level_and_tells_of_a_better(evening):  # noqa: F811
    with evening() as table:
        table.do(Sit("red", "Tom"), Choose(format="solo"))
        table.start("red")
        table.throw(red=1500)
        lose(table)
        table.wait(5000)
    with evening() as table:
        table.start("red")
        for _ in range(4):
            unfrozen_throw(table, red=500)
        assert "Can you beat level 3?" in table.said
        assert (table.said.count("your best yet"), feats(table)[-1]) == (1, ("level", 8))


class SlowSpeaker(LateVoice):
    hears = (*LateVoice.hears, Say)

    def will_sign(self, cue):
        return not isinstance(cue, Say)

    def show(self, cue, now):
        cue.receipt.maybe_late = True
        cue.receipt.sign(now)


def practised(**opening):
    past = Past(games=1, wins=1, least={"escape_ms": 400})
    table = Table(
        {"game": {"format": "classic"}, "players": {"red": "Tom"}},
        pasts=lambda _: {table.box.home.family.get("Tom").id: past},
        **opening,
    )
    return table.start("red")


def test_an_undo_takes_a_best_back():
    table = practised()
    unfrozen_throw(table, red=300, bowl=900)
    assert feats(table) == [("escape", 300)]
    table.obey(Undo())
    table.wait(100)
    assert feats(table) == []


@pytest.mark.parametrize(("speaker", "warnings"), [(SlowSpeaker, 1), (LateVoice, 0)])
def test_an_unmeasured_speaker_is_owned_up_to_before_the_first_call(speaker, warnings):
    table = practised(outputs=[speaker()])
    table.until_one()
    assert table.said.count("can't tell a guess") == warnings
    for _ in range(2):
        unfrozen_throw(table, red=1300, bowl=1900)
    assert table.said.count("can't tell a guess") == warnings


def test_what_may_have_been_a_guess_sets_no_record():
    table = practised(outputs=[SlowSpeaker()])
    unfrozen_throw(table, red=300, bowl=900)
    assert feats(table) == []
