import pytest

from catbox.core.errors import Refusal
from catbox.core.family import MOST_PEOPLE, Add, Change, Family, Person, Remove, Rename
from catbox.core.memory import Memory

FAMILY = Family((Person("Mum"), Person("Zo\u00eb", say="Zoey", little=True)))


def names(family):
    return [each.name for each in family.people]


def test_a_name_matches_however_it_is_typed():
    assert FAMILY.get(" ZOE\u0308 ").say == "Zoey"
    assert FAMILY.get("Zoe") is None


def test_two_pages_that_change_different_things_both_have_their_way():
    family = FAMILY.after(Change("zo\u00eb", hints=True)).after(Add("Zo\u00eb", bonus=5))
    assert family.people[1] == Person("Zo\u00eb", say="Zoey", little=True, hints=True, bonus=5)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (Add(" Dad "), ["Mum", "Zo\u00eb", "Dad"]),
        (Rename("Mum", "Mummy"), ["Mummy", "Zo\u00eb"]),
        (Rename("Mum", "MUM"), ["MUM", "Zo\u00eb"]),
        (Remove("mum"), ["Zo\u00eb"]),
    ],
)
def test_a_change_that_comes_twice_counts_once(change, expected):
    once = FAMILY.after(change)
    assert (names(once), once.after(change)) == (expected, once)


def test_a_stale_page_does_not_bring_back_an_old_name():
    with pytest.raises(Refusal, match="Nobody in the family is called 'Mum'"):
        FAMILY.after(Rename("Mum", "Mummy")).after(Change("Mum", little=True))


def test_a_new_name_keeps_the_handicap_but_not_the_old_sound():
    assert FAMILY.after(Rename("Zo\u00eb", "Bug")).people[1] == Person("Bug", little=True)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (Rename("Mum", "zo\u00eb"), "already"),
        (Rename("Mum", "Blue"), "name of a seat"),
        (Rename("Mum", " "), "1 to 24"),
        (Add("Al", say="\x1b[2J"), "control character"),
    ],
)
def test_a_bad_name_is_refused(change, words):
    with pytest.raises(Refusal, match=words):
        FAMILY.after(change)


def test_the_family_has_a_limit():
    full = Family(tuple(Person(f"Child {n}") for n in range(MOST_PEOPLE)))
    assert full.after(Add("Child 1", little=True)).get("Child 1").little
    with pytest.raises(Refusal, match="Remove someone"):
        full.after(Add("One more"))


@pytest.mark.parametrize(
    ("change", "players", "seat"),
    [
        (Rename("Strong", "Al"), {"cat": "Al"}, {"name": "Al"}),
        (Remove("Strong"), {}, {}),
    ],
)
def test_seats_follow_a_name_and_other_words_do_not(change, players, seat):
    bot = {"bot": "strong"}
    choices = {
        "players": {"cat": "strong"},
        "cards.seats": {"red": {"name": "Strong"}, "blue": bot},
    }
    memory = Memory(Family((Person("Strong"),)), choices).after(change)
    assert memory.choices == {"players": players, "cards.seats": {"red": seat, "blue": bot}}
