"""A party on one box, with no broker."""

import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from msgspec import json

from catbox.app.cli.main import main
from catbox.app.forgetting import forget
from catbox.core.cues import Name, Notice, Numbered, SavePage, Say
from catbox.core.errors import Refusal
from catbox.core.family import Forget
from catbox.core.language import listed
from catbox.games.kitty.party import commands, mat, tables
from catbox.games.kitty.party.awards import certificates, results_csv
from catbox.games.kitty.party.storage import Store
from catbox.games.kitty.rules import commands as kitty
from catbox.games.kitty.stored.corrections import correct
from catbox.journal.items import JournalItems
from tests.games.kitty.party.room import EIGHT, RELEASED, SETTINGS, holding, scores

REGISTER = "Class 2B,\nFirst name,Surname\nQuentin,Marlow\nXanthe,Okafor\nYolanda,Wu\nTom,Quill"


def test_a_party_from_the_first_call_to_the_podium_and_back_to_the_family(switch_on):
    room = switch_on().begin()
    room.finish()
    room.wait(15)
    said = room.heard(Say)
    text = " ".join(cue.text for cue in said)
    assert (text.count("Next heat!"), text.count("It's the final!")) == (2, 1)
    called = {word.name for cue in said for word in cue.words if isinstance(word, Name)}
    assert called >= set(EIGHT.split(", "))
    champions = [each.name for each in room.party.podium if each.place == 1]
    assert f"champion is: {listed(champions)}!" in text
    assert len(room.answer(room.output.read(certificates))) == 8
    room.until(lambda: not room.view.guests, seconds=60)
    assert room.view.names == SETTINGS["players"]
    assert not room.box.home.family.get("Ada") and not room.heard(Notice)


def test_tallies_are_what_the_table_was_told(switch_on):
    room = switch_on().begin("Ada, Ben, Cy, Di, Eli", minutes=20)
    room.until(lambda: room.done)
    events = [json.decode(cue.line) for cue in room.heard(Numbered)]
    verdicts = [v for event in events if event["type"] == "throw" for v in event["verdicts"]]
    tallies = room.answer(room.output.read(lambda party: party.heats[0].tallies()))
    names = {row.id: row.name for row in room.party.standings}
    for name, tally in ((names[child], tally) for child, tally in tallies.items()):
        escapes = [v for v in verdicts if (v["player"], v["verdict"]) == (name, "escaped")]
        assert tally.escapes == len(escapes)
        assert tally.quickest_ms == min((round(v["reaction_ms"]) for v in escapes), default=None)
    caught = sum(v["verdict"] == "captured" for v in verdicts)
    assert sum(tally.catches for tally in tallies.values()) == caught


@pytest.mark.parametrize("when", ["called", "halfway", "last page", "counted"])
def test_a_power_cut_loses_nothing(switch_on, when):
    room = switch_on().begin()

    def pages():
        return [cue for cue in room.heard(SavePage) if cue.heading.guests and cue.receipt.at]

    moments = {
        "called": lambda: room.view.guests,
        "halfway": lambda: len(pages()) == 2,
        "last page": lambda: pages() and pages()[-1].outcome.over,
        "counted": lambda: room.done,
    }
    room.until(moments[when])
    assert bool(room.done) == (when == "counted")
    before, after = room.games, switch_on(room)
    after.finish()
    assert [game.id for game in after.games[: len(before)]] == [game.id for game in before]
    assert len(after.games) == 3


def test_a_heat_that_waits_after_a_restart_says_so_and_can_be_carried_on(switch_on):
    room = switch_on(bots=()).begin("Ada, Ben, Cy")
    room.until(lambda: room.view.guests)
    room.put("red", "yellow", "bowl")
    room.put("bowl", on=False)
    room.until(lambda: room.view.throw == 2)
    assert not room.party.heats[0].stopped
    after = switch_on(room, bots=())
    after.wait(30)
    assert after.view.phase == "offer" and after.party.heats[0].stopped
    after.obey(commands.CarryOn(after.party.heats[0].id))
    after.until(lambda: not after.party.heats[0].stopped, seconds=5)
    assert after.view.phase != "offer" and after.view.game_id == room.view.game_id


def test_the_journal_is_not_asked_for_results(switch_on, monkeypatch):
    monkeypatch.setattr(mat, "saved_game", lambda *_: pytest.fail("the journal was read"))
    switch_on().begin().finish()


def test_a_little_guest_is_waited_for_and_is_not_the_familys_namesake(switch_on):
    room = switch_on(bots=())
    tom = room.box.home.family.get("Tom")
    room.answer(room.output.add(tables.from_text("Tom\nAda\nBen")))
    room.obey(commands.Change("Tom", little=True))
    room.obey(commands.Start())
    room.until(lambda: room.view.guests)
    room.put("red", "yellow")
    assert [player.name for player in room.view.players if player.little] == ["Tom"]
    assert tom.id not in room.view.people.values()
    room.obey(commands.Forget())
    assert room.box.home.family.get("Tom") == tom and not room.box.home.family.having("guest")


def test_an_undo_after_the_winner_reopens_the_heat(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.done)
    room.wait(3)
    room.answer(room.box.obey(kitty.Undo()))
    room.until(lambda: not room.done, seconds=10)
    assert {row.place for row in room.party.standings} == {None}
    room.finish()
    assert len(room.games) == 3


def test_a_heat_that_was_corrected_while_the_box_was_off_reaches_the_standings(switch_on, tmp_path):
    room, disk = switch_on().begin(), SimpleNamespace(data=tmp_path / "data")
    room.until(lambda: room.done and room.party.heats[1].state == "playing")
    shutil.copytree(room.data, disk.data, ignore=shutil.ignore_patterns("*.sock", "*-shm"))
    correct(disk.data, room.games[0].number, kitty.Overrule("cat", "excused", throw=1))
    after = switch_on(disk)
    after.finish()
    assert scores(after.done[0]) != scores(room.done[0])


def test_a_child_who_goes_home_in_a_heat_is_not_waited_for(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.party.heats[0].state == "playing")
    leaver = room.party.heats[0].seats[-1].name
    room.obey(commands.Leave(leaver))
    room.until(lambda: room.done)
    assert leaver not in scores(room.done[0]) and len(room.done[0].seats) == 3
    assert room.view.throw == 3


def test_a_heat_that_is_given_up_at_the_table_is_called_again(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.view.guests and room.view.throw == 2)
    room.answer(room.box.obey(kitty.Leave()))
    room.until(lambda: room.party.phase == "over")
    assert [game.state for game in room.games] == ["abandoned", *["finished"] * 3]


def test_forgetting_in_the_middle_of_a_heat_leaves_no_name(switch_on):
    room = switch_on().begin(REGISTER)
    room.until(lambda: room.view.guests and room.view.throw == 2)
    room.obey(commands.Forget())
    assert not holding(room.data, "Xanthe", "Okafor", "Class 2B")
    room.wait(10)
    assert room.party is None and not room.view.guests and not room.heard(Notice)
    assert b"Xanthe" not in b"".join(room.box.events.since(0)[1])
    assert not holding(room.data, "Xanthe", "Okafor", "Class 2B")


@pytest.mark.parametrize(
    ("where", "when"),
    [("party", "called"), ("party", "playing"), ("family", "done"), ("while off", "playing")],
)
def test_one_guest_is_forgotten_and_the_party_goes_on(switch_on, tmp_path, where, when):
    room = switch_on().begin(REGISTER)
    room.answer(room.output.add(tables.from_text("Xanthe Okafor")))  # left out, as a repeat
    room.until(lambda: room.view.guests and room.party.heats[0].state == when)
    if where == "party":
        room.obey(commands.ForgetChild("Xanthe"))
    elif where == "family":
        room.answer(room.box.change_family(Forget("Xanthe")))
    else:
        disk = SimpleNamespace(data=tmp_path / "data")
        shutil.copytree(room.data, disk.data, ignore=shutil.ignore_patterns("*.sock", "*-shm"))
        forget(disk.data, [room.box.home.family.get("Xanthe", "guest")])
        assert not holding(disk.data, "Xanthe", "Okafor")
        room = switch_on(disk)
    room.until(lambda: room.party and room.party.phase == "over")
    assert {row.name for row in room.party.standings} == {"Quentin", "Yolanda", "Tom"}
    assert b"Xanthe" not in room.output.shown.view and not holding(room.data, "Xanthe", "Okafor")


def test_the_guests_pass_lapses_after_the_party(switch_on):
    room = switch_on().begin("Ada, Ben, Cy")
    assert room.output.shown.guest_pass is None
    room.obey(commands.Invite())
    room.finish()
    room.wait(500)
    assert room.output.shown.guest_pass
    room.wait(200)
    assert room.output.shown.guest_pass is None


def test_a_party_that_release_2_left_in_mid_heat_is_whole_and_plays_on(switch_on):
    room = switch_on(RELEASED)
    assert not list(room.data.glob("party*"))
    results = room.answer(room.output.read(results_csv))
    assert results.encode() == (RELEASED.data / "results.csv").read_bytes()
    assert [row.name for row in room.party.standings if not row.here] == ["Quentin"]
    guests = room.box.home.family.having("guest")
    assert {each.id for each in guests} == {row.id for row in room.party.standings}
    room.finish()
    assert len(room.games) == 5 and len(room.party.mats) == 1
    room.obey(commands.Forget())
    assert holding(room.data, "Xanthe", "Okafor") == ["results.csv"] * 2


def test_old_files_are_taken_in_before_anyone_is_forgotten(tmp_path):
    shutil.copytree(
        RELEASED.data, data := tmp_path / "data", ignore=shutil.ignore_patterns("*.csv")
    )
    (data / "party.damaged").write_text("Xanthe")
    forgot = CliRunner().invoke(main, ["forget", "Xanthe", "--yes", "--data", str(data)])
    assert forgot.exit_code == 0, forgot.output
    assert not holding(data, "Xanthe", "Okafor")
    assert len(Store(JournalItems(data)).state.party.children) == 8


def test_a_disk_that_fails_stops_no_party(switch_on, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    def refused(*_):
        raise Refusal("The disk is full.")

    room = switch_on().begin()
    monkeypatch.setattr(JournalItems, "update", refused)
    monkeypatch.setattr(room.rig.folder, "write", full)
    room.until(lambda: room.party.phase == "over")
    assert len(room.done) == 3 and room.party.podium
    assert any("party cannot be saved" in cue.text for cue in room.heard(Notice))


def test_people_finish_their_own_game_first_and_may_begin_a_heat_one_short(switch_on):
    room = switch_on(bots=())
    room.put("red", "bowl")
    room.put("bowl", on=False)
    own = room.view.game_id
    room.begin("Ada, Ben, Cy").wait(20)
    assert own and room.view.game_id == own and room.party.mats[0].state == "busy"
    room.answer(room.box.obey(kitty.Leave()))
    room.until(lambda: room.view.guests)
    room.put("bowl")
    room.put("bowl", on=False)
    assert room.party.heats[0].state == "called"
    room.answer(room.box.obey(kitty.Start()))
    room.until(lambda: room.view.throw == 2)
    room.answer(room.box.obey(kitty.End()))
    room.until(lambda: room.done)
    assert [seat.seat for seat in room.done[0].seats if seat.score is None] == ["yellow"]
