import pytest
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.family import MOST_PEOPLE, Add, Change, Family, Forget, Person, Remove, Rename

ZOE = Person("Zo\u00eb", say="Zoey", little=True)
FAMILY = Family((Person("Mum"), ZOE))


def names(family):
    return [each.name for each in family.people]


def test_a_name_matches_however_it_is_typed():
    assert FAMILY.get(" ZOE\u0308 ").say == "Zoey"
    assert FAMILY.get("Zoe") is None


def test_two_pages_that_change_different_things_both_have_their_way():
    family = FAMILY.after(Change("zo\u00eb", hints=True)).after(Add("Zo\u00eb", bonus=5))
    assert family.people[1] == replace(ZOE, hints=True, bonus=5)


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
    assert FAMILY.after(Rename("Zo\u00eb", "Bug")).people[1] == Person("Bug", ZOE.id, little=True)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (Rename("Mum", "zo\u00eb"), "already"),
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


def test_someone_who_is_removed_comes_back_as_they_were():
    assert FAMILY.after(Remove(ZOE.id)).after(Add(ZOE.name)) == FAMILY


def test_forgetting_a_name_takes_the_member_first_and_a_guest_only_after():
    guest = Person("Mum", status="guest")
    family = FAMILY.keeping(guest).after(Forget("Mum"))
    assert (family.everyone, family.after(Forget("Mum")).everyone) == ((ZOE, guest), (ZOE,))


def test_a_head_start_is_refused_with_its_upgrade_step():
    with pytest.raises(Refusal, match='"little": true'):
        FAMILY.after(Change("Mum", head_start_ms=100))
