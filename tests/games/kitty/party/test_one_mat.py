"""A party on one box, with no broker."""

import os
import shutil
from types import SimpleNamespace

import pytest
from msgspec import json

from catbox.core.cues import Keep, Name, Notice, Numbered, Say
from catbox.core.language import listed
from catbox.games.kitty.party import commands
from catbox.games.kitty.party.awards import certificates
from catbox.games.kitty.rules import commands as kitty
from catbox.games.kitty.stored.corrections import correct
from tests.games.kitty.party.room import EIGHT, SETTINGS, scores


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
    assert not room.box.family.get("Ada") and not room.heard(Notice)


def test_tallies_are_what_the_table_was_told(switch_on):
    room = switch_on().begin("Ada, Ben, Cy, Di, Eli", minutes=20)
    room.until(lambda: room.done)
    events = [json.decode(cue.line) for cue in room.heard(Numbered)]
    verdicts = [v for event in events if event["type"] == "throw" for v in event["verdicts"]]
    tallies = room.answer(room.output.read(lambda party: party.heats[0].tallies()))
    for name, tally in tallies.items():
        escapes = [v for v in verdicts if (v["player"], v["verdict"]) == (name, "escaped")]
        assert tally.escapes == len(escapes)
        assert tally.quickest_ms == min((round(v["reaction_ms"]) for v in escapes), default=None)
    caught = sum(v["verdict"] == "captured" for v in verdicts)
    assert sum(tally.catches for tally in tallies.values()) == caught


@pytest.mark.parametrize("when", ["called", "halfway", "last page", "counted"])
def test_a_power_cut_loses_nothing(switch_on, when):
    room = switch_on().begin()

    def pages():
        return [cue for cue in room.heard(Keep) if cue.heading.guests and cue.receipt.at]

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


def test_a_result_on_the_tv_outlasts_a_power_cut_before_the_host_has_stored_it(switch_on, tmp_path):
    room, disk = switch_on().begin(), SimpleNamespace(data=tmp_path / "data")

    def cut():
        if room.done and not disk.data.exists():
            shutil.copytree(room.data, disk.data, ignore=shutil.ignore_patterns("*.sock"))

    room.output.watchers.add(cut)
    room.until(lambda: room.done)
    assert b'"result"' not in (disk.data / "party.json").read_bytes()
    after = switch_on(disk)
    after.finish()
    assert after.done[0] == room.done[0] and len(after.games) == 3


def test_an_undo_after_the_winner_reopens_the_heat(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.done)
    room.wait(3)
    room.answer(room.box.obey(kitty.Undo()))
    room.until(lambda: not room.done, seconds=10)
    assert {row.place for row in room.party.standings} == {None}
    room.finish()
    assert len(room.games) == 3


def test_overruling_an_earlier_heat_from_the_terminal_reaches_the_standings(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.done and room.party.heats[1].state == "playing")
    before, first = scores(room.done[0]), room.games[0]
    correct(room.data, first.number, kitty.Overrule("cat", "excused", throw=1))
    room.until(lambda: scores(room.done[0]) != before, seconds=3)
    room.finish()


def test_a_child_who_goes_home_in_a_heat_is_not_waited_for(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.party.heats[0].state == "playing")
    leaver = room.party.heats[0].seats[-1].name
    room.obey(commands.Leave(leaver))
    room.until(lambda: room.done)
    assert [name for name, score in scores(room.done[0]).items() if score is None] == [leaver]
    assert room.view.throw == 3


def test_a_heat_that_is_given_up_at_the_table_is_called_again(switch_on):
    room = switch_on().begin()
    room.until(lambda: room.view.guests and room.view.throw == 2)
    room.answer(room.box.obey(kitty.Leave()))
    room.until(lambda: room.party.phase == "over")
    assert [game.state for game in room.games] == ["abandoned", *["finished"] * 3]


def test_forgetting_in_the_middle_of_a_heat_leaves_no_name_on_the_disk(switch_on):
    room = switch_on().begin("Quentin, Xanthe, Yolanda")
    room.until(lambda: room.view.guests and room.view.throw == 2)
    room.obey(commands.Forget())
    room.wait(10)
    assert room.party is None and not room.view.guests
    assert not [p for p in room.data.iterdir() if p.is_file() and b"Xanthe" in p.read_bytes()]


def test_a_damaged_file_is_set_aside_and_a_newer_one_left_alone(switch_on):
    room = switch_on().begin()
    stored = (room.data / "party.json").read_bytes()
    (room.data / "party.json").write_bytes(stored[:-9])
    after = switch_on(room)
    after.until(lambda: after.heard(Notice))
    assert "damaged, and was set aside" in after.heard(Notice)[0].text
    assert (after.data / "party.damaged").read_bytes() == stored[:-9]
    (room.data / "party.json").write_bytes(b'{"format": 2}')
    after = switch_on(room)
    after.until(lambda: after.heard(Notice))
    assert "newer catbox" in after.heard(Notice)[0].text
    assert (after.data / "party.json").read_bytes() == b'{"format": 2}'


def test_a_disk_that_fails_stops_no_party(switch_on, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    room = switch_on().begin()
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(room.rig.folder, "write", full)
    room.until(lambda: room.party.phase == "over")
    assert len(room.done) == 3 and room.party.podium
    assert any("party cannot be saved: no space left" in cue.text for cue in room.heard(Notice))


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
