"""Brisk play: few words, none that foretells "One", and an even game for a little one."""

from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from bench import family
from catbox.core.cues import Calling, Say
from catbox.core.family import Person
from catbox.core.inputs import SEATS
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from catbox.games.kitty.rules.commands import Sit
from catbox.games.kitty.rules.handicap import learnt
from tests.games.kitty.playing import LateVoice, table_for, unfrozen_throw
from tests.table import Table


def spoken(table, **moves):
    unfrozen_throw(table, **moves)
    words = table.cues(Say)[-1].words
    return [getattr(word, "seat", word) for word in words if not str(word).startswith("fx_")]


def test_each_mouse_is_named_with_its_verdict_unless_it_is_one_of_a_crowd():
    table = table_for("red", "yellow", "green", "blue")
    away, caught = (
        {"got_away", "escaped", "is_safe", "made_it"},
        {"was_caught", "got_you", "trapped"},
    )
    words = spoken(table, red=300, blue=300, bowl=400)
    assert (words[:2], words[3:5]) == (["red", "blue"], ["yellow", "green"])
    assert (words[2] in away, words[5] in caught, len(words)) == (True, True, 6)
    red, verdict, rest, theirs = spoken(table, red=300, bowl=400)
    assert (red, verdict in away, rest, theirs in caught) == ("red", True, "the_rest", True)
    assert spoken(table, bowl=400) in (["all_caught"], ["got_them_all"])


def test_the_rest_is_never_said_to_a_mouse_that_sat_out():
    table = table_for("red", "yellow", "green", "blue")
    table.move("red", False)
    assert spoken(table, bowl=400)[:3] == ["yellow", "green", "blue"]


def test_the_same_verdict_is_not_told_in_the_same_words_twice_running():
    table = table_for("red", start_points=1000)
    ways = [spoken(table, red=300, bowl=400)[1] for _ in range(10)]
    assert len(set(ways)) > 2
    assert all(one != other for one, other in pairwise(ways))


@pytest.mark.parametrize(("back_after", "talks"), [(100, False), (9000, True)])
def test_small_talk_fills_only_the_wait_for_the_mice(back_after, talks):
    table = table_for("red")
    zero = table.until_one()
    table.move("bowl", True, zero + 400_000_000)
    table.until_phase("verdict")
    table.wait(back_after)
    table.move("bowl", False)
    table.until_phase("roll")
    assert ("Back you come" in table.said) == talks


def test_what_is_said_before_a_number_does_not_foretell_it():
    table = Table({"game": {"throws_each": 150}}, bots=SEATS[:2], once=True)
    table.until(lambda: table.box.game.finished, 10_000)
    lead_in, numbers, ones = "none", Counter(), Counter()
    for cue in table.onlooker.cues:
        if isinstance(cue, Say) and "strikes" in cue.words:
            lead_in = "the die" if len(cue.words) > 2 else "short"
        elif isinstance(cue, Calling):
            numbers[lead_in] += 1
            ones[lead_in] += cue.number == 1
            lead_in = "none"
    assert len(numbers) == 3
    assert all(ones[key] / numbers[key] == pytest.approx(0.35, abs=0.09) for key in numbers)


def test_the_virtual_voice_takes_as_long_as_its_clips():
    table = Table(outputs=[VirtualSpeaker(SoundSettings())]).start("red")
    table.until_one()
    (play,) = [cue for cue in table.cues(Say) if cue.words == ("lets_play",)]
    assert (play.receipt.at - play.receipt.issued) / 1e9 == pytest.approx(0.35 + 0.72, abs=0.02)


@pytest.mark.parametrize(("voice", "rings"), [([LateVoice()], True), ([], False)])
def test_the_big_players_wait_only_for_a_bell_that_rings(voice, rings):
    table = Table({"handicaps": {"red": {"lag_ms": 400}}}, outputs=voice).start("red")
    waits = [table.throw(bowl=1200) for _ in range(3)]
    assert [last.bell_ms is not None for last in waits] == [rings] * 3
    assert len({cue.bell_ms for cue in table.cues(Calling)}) > 2


@pytest.mark.parametrize("learns", [True, False])
def test_the_box_learns_from_a_game_and_says_so_unless_it_is_told_not_to(learns):
    table = Table({"game": {"format": "classic", "start_points": 60}}, outputs=[LateVoice()])
    table.box.home.keep(Person("Tom", little=True, learns=learns))
    table.obey(Sit("red", "Tom"))
    table.start("red")
    for _ in range(6):
        unfrozen_throw(table, red=1100, bowl=1200)
    table.until_phase("over")
    table.wait(20_000)
    assert (table.box.home.family.get("Tom").lag_ms < 200) == learns
    assert ("Tom, you are so quick now!" in table.said) == learns


def test_a_little_one_who_loses_every_race_is_given_more_time_and_points():
    slow = Person("Tom", little=True)
    card = family.play({"green": slow}, "slow", lambda who, _: 1500 if who == "green" else 390)
    after = learnt(slow, "green", card)
    assert (after.lag_ms > 400, after.bonus > 20) == (True, True)
    assert learnt(replace(slow, little=False), "green", card).games_learnt == 0


def test_a_family_has_an_even_game_because_of_the_handicaps():
    """Over 400 matches, a share of the wins is known to about 2 points either way."""
    cards = list(family.evenings(40))
    assert family.is_even(family.wins(cards))
    assert family.escapes(cards, family.YOUNGEST) > 1 / 3
    assert family.wins(list(family.evenings(5, little=())))[family.YOUNGEST] < 0.05


def test_a_long_clip_is_heard_to_its_end_before_the_next_line():
    table = Table(
        outputs=[VirtualSpeaker(SoundSettings(names=False))],
        bots=SEATS[:2],
        lesson=True,
        simulated=False,
    )
    table.until(lambda: "only practice" in table.said)
    lessons = [say for say in table.cues(Say) if str(say.words[0]).startswith("lesson_")][:-1]
    assert len(lessons) == 5
    assert all(say.receipt.at and not say.receipt.cancelled for say in lessons)
