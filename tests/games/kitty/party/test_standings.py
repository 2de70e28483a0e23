import csv
from collections import Counter

import pytest

from catbox.core.inputs import SEATS
from catbox.games.kitty.party.awards import certificates, results_csv
from catbox.games.kitty.party.messages import HeatResult, Tally
from catbox.games.kitty.party.party import FINAL, ClassList, Heat, Party, Row
from catbox.games.kitty.party.standings import standings
from tests.games.kitty.party.hall import Hall


def party_of(*heats, final=None, absent=()):
    """Each heat is its children's scores, or their tallies, by name."""
    party = Party("p", {name: Row(name, name, name) for name in absent}, rounds=1)
    for number, heat in [*((1, each) for each in heats), *([(FINAL, final)] if final else [])]:
        party.rows |= {name: Row(name, name, name) for name in heat}
        tallies = [each if isinstance(each, Tally) else Tally(each) for each in heat.values()]
        result = HeatResult(0, True, len(heat), dict(zip(SEATS, tallies, strict=False)))
        party.heats.append(Heat(f"p-{len(party.heats)}", number, [*heat], mat="m", result=result))
    party.lists = [ClassList("list", ("called",), tuple(party.rows))]
    return party


def points(party):
    return {row.name: row.points for row in standings(party)}


def test_a_heat_is_worth_the_share_of_the_others_beaten_whatever_its_size_and_scores():
    small, large = {"A": 110, "B": 100, "C": 90}, {"D": 200, "E": 190, "F": 180, "G": 170, "H": 170}
    assert points(party_of(small, large)) == {
        **{"A": 100, "B": 50, "C": 0},
        **{"D": 100, "E": 75, "F": 50, "G": 12, "H": 12},
    }


def test_a_missed_heat_is_worth_a_middling_one():
    party = party_of({"A": 2, "B": 1}, {"A": 3, "Late": 2, "B": 1}, absent=["Ill"])
    assert points(party) == {"A": 200, "Late": 100, "B": 0, "Ill": 0}
    assert [row.place for row in standings(party)] == [1, 2, 3, None]
    assert [row.missed for row in standings(party)] == [0, 1, 0, 0]


def test_ties_go_to_the_wider_margin_and_are_otherwise_shared():
    party = party_of({"A": 110, "B": 100}, {"C": 150, "D": 100}, {"E": 20, "F": 10})
    assert [(row.name, row.place) for row in standings(party)][:3] == [("C", 1), ("A", 2), ("E", 2)]


def test_by_luck_alone_the_final_is_as_near_from_a_small_heat_as_from_a_large():
    played, reached = Counter(), Counter()
    for seed in range(250):
        *heats, final = Hall(9, minutes=14, seed=seed).play()
        for heat in heats:
            played[len(heat.seats)] += len(heat.seats)
            reached[len(heat.seats)] += len({*heat.seats.values()} & {*final.seats.values()})
    assert reached[4] / played[4] == pytest.approx(reached[5] / played[5], abs=0.03)


def test_every_child_is_praised_for_something_that_they_did():
    heat = {
        "Quick": Tally(130, escapes=2, quickest_ms=250, faults=1),
        "Often": Tally(120, escapes=5, quickest_ms=400, faults=1),
        "Paws": Tally(110, escapes=1, quickest_ms=600, catches=4, faults=1),
        "Still": Tally(90, stills=2, faults=1),
        "Slow": Tally(80, escapes=1, quickest_ms=900, faults=2),
        "Caught": Tally(50),
    }
    final = {"Often": 120, "Quick": 110, "Paws": 100, "Still": 90}
    found = certificates(party_of(heat, final=final, absent=["Ill"]))
    assert {name: (each.reason, each.honour) for name, each in found.items()} == {
        "Quick": (
            "Got away from the Cat in just 0.25 seconds. Nobody at the party was quicker!",
            "Second place",
        ),
        "Often": (
            "Escaped from the Cat 5 times. Nobody at the party escaped more often!",
            "Champion",
        ),
        "Paws": ("As the Cat, caught 4 mice. Nobody at the party caught more!", "Third place"),
        "Still": ("Was told to stop still, and bravely did, 2 times.", "Finalist"),
        "Slow": ("Got away from the Cat in just 0.90 seconds.", ""),
        "Caught": ("Dared to face the Cat once.", ""),
        "Ill": ("Was on the Cat's very own guest list.", ""),
    }


def test_the_results_open_in_a_spreadsheet_with_names_as_text():
    party = party_of({"=1+1": 3, 'Zoë "Z", Li': 2, "Cy": 1}, final={"=1+1": 1, 'Zoë "Z", Li': 2})
    text = results_csv(party)
    rows = list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))
    assert text.startswith("\ufeff")
    assert [(row["place"], row["name"], row["points"], row["final_score"]) for row in rows] == [
        ("1", 'Zoë "Z", Li', "50", "2"),
        ("2", "'=1+1", "100", "1"),
        ("3", "Cy", "0", ""),
    ]
