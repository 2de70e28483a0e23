"""Events and history: once each, never ahead of the table, and with no secret."""

from msgspec import json, to_builtins
from msgspec.structs import replace

from catbox.core.cues import Happened, SavePage, Say, Scene
from catbox.core.interfaces import Output
from catbox.games.cards.play.commands import Answer, Hand, Start, Undo
from catbox.games.cards.rules.match import Match
from tests.games.cards.dealing import CardTable
from tests.games.cards.test_host import about_to_draw, bots_play

LOW, HIGH = (0, 1, 2, 3), (9, 9, 9, 8)


class SlowDisk(Output):
    name = "slow disk"
    hears = (SavePage,)

    def __init__(self):
        self.unsigned = []

    def will_sign(self, cue):
        return True

    def show(self, cue, now):
        self.unsigned.append(cue.receipt)

    def catch_up(self, table):
        while self.unsigned:
            self.unsigned.pop(0).sign(table.now)
        table.wait(1)


def events(table):
    return [(cue.type, json.decode(json.encode(cue.fields))) for cue in table.cues(Happened)]


def types(table):
    return [kind for kind, _ in events(table)]


def test_a_match_is_told_once_and_in_order():
    table = bots_play(rounds=2)
    told, saved = events(table), table.saved()
    assert {(cue.game, cue.game_id) for cue in table.cues(Happened)} == {
        ("cards", saved.heading.id)
    }
    assert [kind for kind in types(table) if kind != "move"] == [
        "game_started", "deal", "round", "deal", "round", "game_over",
    ]  # fmt: skip
    assert told[0][1]["players"][0] == {"id": "red", "name": "Red", "seat": "red", "bot": True}
    assert told[-1][1] == {"scores": table.scores, "winners": list(Match.replay(saved).winners)}
    assert [f for kind, f in told if kind == "round"] == json.decode(
        json.encode(Match.replay(saved).sheet)
    )
    last = [{"round": 2, **to_builtins(event)} for event in Match.replay(saved).round.public()]
    moves = [fields for kind, fields in told if kind == "move" and fields["round"] == 2]
    assert moves == json.decode(json.encode(last))


def test_a_move_comes_with_the_scene_that_shows_it():
    table, moves, shown = bots_play(rounds=1), 0, None
    for cue in table.onlooker.cues:
        if isinstance(cue, Happened) and cue.type == "move":
            assert shown is None or shown.told == moves
            moves, shown = moves + 1, None
        elif isinstance(cue, Scene) and moves:
            shown = cue.public
            assert shown.told == moves
    assert moves > 10


def test_the_events_are_the_same_whatever_was_dealt_or_drawn():
    def heard(table):
        table.wait(20_000)
        return [(kind, fields | {"top": None}) for kind, fields in events(table)]

    first, *rest = (heard(about_to_draw(card)) for card in (0, 9, "peek", "swap", "draw2"))
    assert first[-1] == ("move", {"round": 1, "what": "drew", "player": "red", "top": None})
    assert rest == [first] * 4


def test_carrying_on_gives_the_names_again_and_repeats_no_move():
    whole = bots_play(rounds=1)
    saved = whole.saved()
    table = CardTable(unfinished=replace(saved, pages=saved.pages[:6]))
    table.obey(Start())
    table.until_phase("over")
    told = len(Match.replay(replace(saved, pages=saved.pages[:6])).round.public())
    again = ("game_started", events(whole)[0][1] | {"resumed": True})
    assert events(table) == [again, *events(whole)[2 + told :]]


def test_nothing_is_told_that_a_power_cut_would_take_back():
    disk = SlowDisk()
    table = CardTable(real_cards=True, outputs=[disk])
    table.box.obey(Start())
    table.wait(1000)
    assert types(table) == []
    disk.catch_up(table)
    assert types(table) == ["game_started", "deal"]


def test_no_total_is_told_while_a_child_is_adding_and_no_winner_before_the_voice():
    table = CardTable({"red": {"adds_up": True}, "blue": {}}, real_cards=True, rounds=1)
    table.obey(Start())
    table.enter(red=LOW, blue=HIGH)
    for total in (6, 35):
        table.wait(30_000)
        assert types(table) == ["game_started", "deal"]
        table.obey(Answer(total))
    table.until_phase("over")
    story = [c.type if isinstance(c, Happened) else c.text for c in table.cues(Happened | Say)]
    assert story[-4:] == ["round", "Red wins the round!", "game_over", "Red wins the game!"]


def test_a_correction_ends_the_match_again_only_if_it_reopened_it():
    table = CardTable(real_cards=True, rounds=1)
    table.obey(Start())
    table.enter(red=LOW, blue=HIGH)
    table.until_phase("over")
    table.obey(Hand("blue", (0, 0, 0, 0), round=1))
    table.until_phase("over")
    assert events(table)[-1] == (
        "correction",
        {"scores": {"red": 6, "blue": 0}, "winners": ["blue"]},
    )
    table.obey(Undo())
    table.enter(blue=HIGH)
    table.until_phase("over")
    assert types(table)[3:] == ["game_over", "correction", "correction", "round", "game_over"]


def test_history_holds_only_the_rounds_that_were_scored():
    table = CardTable().deal().play_out()
    table.until_phase("between")
    (first,) = Match.replay(table.deal().saved()).sheet
    assert (first.round, first.scores, first.totals) == (1, table.scores, table.scores)
