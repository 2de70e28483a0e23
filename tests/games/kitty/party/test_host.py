from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.games.kitty.party import commands, draw
from catbox.games.kitty.party.messages import Tally
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.view import view_of
from tests.games.kitty.party.hall import Hall


def by_number(name):
    return int(name[1:])


def is_final(ticket):
    return ticket.final


@pytest.mark.parametrize(
    ("children", "mats", "minutes"),
    [(2, 1, 10), (7, 1, 30), (8, 1, 30), (20, 1, 45), (31, 3, 45), (200, 20, 30), (200, 1, 100)],
)
def test_all_play_and_are_the_cat_equally_often_in_the_time(children, mats, minutes):
    hall = Hall(children, mats, minutes)
    assert view_of(hall.host).minutes_needed <= minutes
    *heats, final = hall.play()
    assert final.final and not any(map(is_final, heats)) and hall.party.phase == "over"
    as_cat = Counter()
    for heat in heats:
        as_cat.update(dict.fromkeys(heat.seats.values(), heat.throws_each))
    assert len(as_cat) == children and len(set(as_cat.values())) == 1
    assert {row.heats for row in hall.table.values()} == {hall.party.rounds}
    sizes = {len(heat.seats) for heat in heats}
    assert max(sizes) - min(sizes) <= 1


def meetings(hall):
    heats = hall.play(until=is_final)
    return [frozenset(two) for heat in heats for two in combinations(heat.seats.values(), 2)]


def test_children_meet_different_children():
    # A round of twenty has 57 of the 190 pairs, so four plain shuffles bring 144 together.
    assert len(set(meetings(Hall(20)))) >= 154
    assert max(Counter(meetings(Hall(200, mats=20))).values()) == 1


def test_too_little_time_is_refused_with_what_is_needed():
    with pytest.raises(Refusal, match=r"need 94 minutes, not 45\. Allow more time, or add mats"):
        Hall(200)


def test_slow_heats_cost_rounds_and_never_the_final():
    hall = Hall(20)
    planned = hall.party.rounds
    hall.play(seconds=1.8 * draw.heat_seconds(7, 1))
    assert (planned, hall.party.rounds, hall.party.phase) == (4, 2, "over")
    assert hall.party.spent_s <= 45 * 60
    assert {row.heats for row in hall.table.values()} == {2}


def test_the_best_meet_in_the_final_which_alone_decides_the_podium():
    hall = Hall(20, skill=by_number)
    hall.play(until=is_final)
    finalists = list(hall.ticket().seats.values())
    assert finalists == list(hall.table)[:7] and {"C19", "C18", "C17"} <= set(finalists)
    hall.skill = lambda name: min(finalists.index(name), 5)
    hall.finish()
    podium = {each.name: each.place for each in view_of(hall.host).podium}
    assert podium == {finalists[6]: 1, finalists[5]: 1, finalists[4]: 3}


def test_a_result_counts_once_however_often_and_late_it_comes():
    hall = Hall(12, mats=2)
    ticket = hall.finish()
    first, before = hall.results["m0"][ticket.heat], hall.table
    hall.report()
    assert hall.table == before
    hall.results["m0"][ticket.heat] = replace(
        first, revision=1, seats=first.seats | {"red": Tally(5000)}
    )
    hall.report()
    corrected = hall.table
    assert corrected != before and corrected[ticket.seats["red"]].place == 1
    hall.results["m0"][ticket.heat] = first
    hall.report()
    assert hall.table == corrected


def test_a_correction_changes_who_is_in_a_final_that_has_not_begun():
    hall = Hall(8, minutes=8, skill=by_number)
    heat, _ = hall.play(until=is_final)
    seat, last = min(heat.seats.items(), key=lambda each: by_number(each[1]))
    assert last not in hall.ticket().seats.values()
    result = hall.results["m0"][heat.heat]
    hall.results["m0"][heat.heat] = replace(
        result, revision=1, seats=result.seats | {seat: Tally(99)}
    )
    hall.report()
    assert hall.ticket().final and last in hall.ticket().seats.values()


def test_a_mat_that_is_away_keeps_its_heat_until_the_host_takes_it_back():
    hall = Hall(12, mats=2)
    lost = hall.begin("m1")
    hall.away.add("m1")
    hall.finish("m0")
    assert hall.ticket("m1") == lost
    hall.finish("m1")  # unheard
    for _ in range(2):  # a double tap
        hall.host.obey(commands.Again(lost.heat))
    assert hall.ticket("m0").seats == lost.seats
    hall.away.clear()
    hall.play()
    assert {row.heats for row in hall.table.values()} == {hall.party.rounds}


def test_a_latecomer_joins_the_round_and_nobody_else_is_moved():
    hall = Hall(19)
    hall.finish()
    before = [hall.names(heat.children) for heat in hall.party.heats]
    hall.add("Late")
    after = [hall.names(heat.children) for heat in hall.party.heats]
    assert after == [*before[:2], [*before[2], "Late"]]
    hall.play()
    assert hall.table["Late"].heats == hall.party.rounds


def test_a_child_who_comes_for_the_last_heat_still_plays_with_company():
    hall = Hall(8, minutes=8)
    hall.finish()
    hall.begin()
    hall.add("Late")
    _, extra, final = hall.play()
    assert (extra.seats["cat"], len(extra.seats), final.final) == ("Late", 4, True)
    assert {row.heats for row in hall.table.values()} == {1}


def test_a_child_who_leaves_keeps_their_results_and_is_not_waited_for():
    hall = Hall(20, skill=by_number)
    hall.play(until=lambda _: hall.table["C19"].heats == 2)
    hall.host.obey(commands.Leave("c19"))
    assert not any("C19" in heat.seats.values() for heat in hall.play())
    assert (hall.table["C19"].heats, hall.table["C19"].wins) == (2, 2)


def test_leaving_reseats_a_heat_that_has_not_begun_and_drops_from_one_that_has():
    hall = Hall(7)
    called = hall.ticket()
    hall.host.obey(commands.Leave(called.seats["cat"]))
    begun = hall.begin()
    assert list(begun.seats.values()) == list(called.seats.values())[1:]
    hall.host.obey(commands.Leave(begun.seats["red"]))
    assert hall.ticket() == replace(begun, left=("red",))
    hall.finish()
    assert hall.table[begun.seats["red"]].place is None


def test_a_child_who_has_gone_is_in_no_heat_on_the_screens():
    hall = Hall(12)
    gone = hall.begin().seats["red"]
    hall.host.obey(commands.Leave(gone))
    assert gone not in [seat.name for heat in view_of(hall.host).heats for seat in heat.seats]


def test_the_final_is_announced_during_the_last_heat():
    hall = Hall(8, minutes=8)
    hall.finish()
    assert view_of(hall.host).final_next == 4
    hall.finish()
    assert hall.ticket().final and not view_of(hall.host).final_next


def test_forgetting_a_child_leaves_the_others_their_points():
    hall = Hall(6, skill=by_number)
    hall.finish()
    before = {name: row.points for name, row in hall.table.items() if name != "C3"}
    hall.host.obey(commands.ForgetChild("C3"))
    assert {name: row.points for name, row in hall.table.items()} == before
    assert b"C3" not in json.encode([hall.party, hall.host.orders(), view_of(hall.host)])


def test_going_to_the_final_finishes_the_round_first():
    hall = Hall(20)
    for _ in range(4):
        hall.finish()
    hall.host.obey(commands.Final())
    assert [heat.final for heat in hall.play()] == [False, False, True]
    assert {row.heats for row in hall.table.values()} == {2}


def test_ending_early_takes_the_podium_from_the_standings():
    hall = Hall(6, skill=by_number)
    hall.finish()
    hall.host.obey(commands.End())
    assert [each.name for each in view_of(hall.host).podium] == ["C5", "C4", "C3"]
    assert not hall.host.tickets()


MISHAPS = (
    "finish",
    "finish",
    "begin",
    "arrive",
    "leave",
    "return",
    "again",
    "away",
    "hurry",
    "forget",
)


@settings(max_examples=120)
@given(
    st.integers(2, 16),
    st.integers(1, 3),
    st.integers(2, 7),
    st.lists(st.tuples(st.sampled_from(MISHAPS), st.integers(0, 99)), max_size=40),
)
def test_whatever_happens_nobody_is_on_two_mats_and_the_party_ends(children, mats, seats, mishaps):
    hall = Hall(children, mats, 25, seats)
    party, host = hall.party, hall.host
    for step, (what, which) in enumerate(mishaps):
        if party.phase == "over" or not party.children:
            break
        mat, name = f"m{which % mats}", list(party.children)[which % len(party.children)]
        if what == "arrive":
            hall.add(f"L{step}")
        elif what in ("leave", "return"):
            host.obey(commands.Leave(name) if what == "leave" else commands.Return(name))
        elif what == "forget":
            host.obey(commands.ForgetChild(name))
        elif what == "hurry":
            host.obey(commands.Final())
        elif what == "away":
            hall.away ^= {mat}
            hall.report()
        elif what == "again" and hall.ticket(mat):
            host.obey(commands.Again(hall.ticket(mat).heat))
        elif hall.ticket(mat):
            getattr(hall, what)(mat)
        seated = [name for ticket in host.tickets().values() for name in ticket.seats.values()]
        assert len(seated) == len(set(seated))
        assert all(2 <= len(ticket.seats) <= seats for ticket in host.tickets().values())
        assert json.decode(json.encode(party), type=Party) == party
    hall.away.clear()
    hall.report()
    hall.play()
    assert party.phase == "over" or len(party.here) < 2
    assert all(row.heats <= party.rounds for row in hall.table.values())
    view_of(host)


def test_mats_that_are_out_of_touch_in_their_heats_cost_no_round():
    hall = Hall(60, mats=5, minutes=25)
    planned = hall.party.rounds
    hall.away = {"m1", "m2", "m3", "m4"}
    while hall.party.drawn == 1 and hall.ticket():
        hall.finish(seconds=140)
    assert (hall.party.drawn, hall.party.rounds) == (2, planned)
