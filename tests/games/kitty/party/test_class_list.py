import pytest

from catbox.core.errors import Refusal
from catbox.games.kitty.party.class_list import LARGEST, children_from, entries_in, entries_in_file
from catbox.games.kitty.party.party import Child

CLASS = [("Zoë", "Zoë O'Neil"), ("Ben", "Ben Smith-Jones"), ("Mary Jane", "Mary Jane Li")]


def read(text, encoding="utf-8", known=()):
    children = children_from(entries_in_file(text.encode(encoding), "class.csv"), known)
    return [(child.name, child.full_name) for child in children]


def names(text, **more):
    return [name for name, _ in read(text, **more)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_register_reads_the_same_however_it_was_saved(encoding, separator):
    rows = [
        "Class 2B|Autumn term||",
        "|||",
        "No.|Surname|First name|Parent name",
        "1|O'Neil|Zoë|Pat O'Neil",
        "2| Smith-Jones |Ben|",
        "|||",
        "3|Li|Mary\u00a0Jane|Wei Li",
        "Total|3||",
    ]
    assert read("\r\n".join(rows).replace("|", separator), encoding) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        'Pupil Name,Born\n"O\'Neil, Zoë",1/2/2019\n"Smith-Jones, Ben",\n"Li, Mary Jane",\n',
        "Name\nO'Neil, Zoë\nSmith-Jones, Ben\nLi, Mary Jane\n",
        '"O\'Neil, Zoë"\n"Smith-Jones, Ben"\n"Li, Mary Jane"\n',
        "sep=;\nlast_name;first_name\nO'Neil;Zoe\u0308\nSmith-Jones;Ben\nLi;Mary Jane",
        "Name,Surname\nZoë,O'Neil\nBen,Smith-Jones\nName,Surname\nMary Jane,Li",
        "Pupils\nLegal forename,Preferred name,Surname\n"
        "Zoë,,O'Neil\nBenjamin,Ben,Smith-Jones\nMary Jane,,Li",
    ],
)
def test_other_shapes_of_register(text):
    assert read(text) == CLASS


@pytest.mark.parametrize(
    "heading", ["Name;Vorname", "Nachname;Vorname", "NOM;Prénom", "Apellidos;Nombre"]
)
def test_a_register_may_be_headed_in_another_language(heading):
    rows = "O'Neil;Zoë;1\nSmith-Jones;Ben;2\nLi;Mary Jane;3"
    assert read(f"{heading};Nr\n{rows}", "cp1252") == CLASS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
@pytest.mark.parametrize("text", ["学号,姓名,性别\n1,王小明,男\n2,李喆,女\n", "王小明、李喆"])
def test_a_chinese_list(text, encoding):
    assert names(text, encoding=encoding) == ["王小明", "李喆"]


def test_accents_are_not_taken_for_chinese():
    assert names("Ibáñez\nJürgen\nÉva", encoding="cp1252") == ["Ibáñez", "Jürgen", "Éva"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nBen\nCy",
        "Ada, Ben, Cy",
        "Ada\tBen\tCy",
        "Ada,\nBen,\n\nCy\n",
        "1. Ada\n2) Ben\n3 Cy",
        "- Ada\n\u2022 Ben\n* Cy",
        "1,Ada,2019-01-02,a@example.org\n2,Ben,,\n3,Cy,,",
        "```\nName\n----\nAda\nBen\nCy\n```",
        "Names:\nAda\nBen\nCy\n# and perhaps Di",
    ],
)
def test_names_as_people_type_them(text):
    assert names(text) == ["Ada", "Ben", "Cy"]


@pytest.mark.parametrize("name", ["محمد", "李明", "प्रिया", "Cat", "<b>&", "=A1", "R2"])
def test_any_printable_name_is_kept_as_it_is(name):
    assert [child.name for child in children_from(entries_in(name), ())] == [name]
    assert names(f"First name\n{name}\nBen\n") == [name, "Ben"]


def test_children_who_share_a_first_name_get_as_much_more_as_tells_them_apart():
    text = "First,Last\nAva,Smith\nAva,Stone\nAva,Li\nBen,Li"
    assert names(text) == ["Ava Smith", "Ava Stone", "Ava L", "Ben"]
    assert names("First,Last\nBen,Wu\nBen,Li", known=[Child("Ben", "Ben Li")]) == ["Ben W"]


def test_a_long_name_is_short_at_the_table_and_whole_on_the_certificate():
    whole = "Maximilian Alexander Featherstonehaugh"
    assert read(whole) == [("Maximilian", whole)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no names"),
        ("Name\n", "no names"),
        ("Smith,Ada\nLi,Ben", "Line 1 has both 'Smith' and 'Ada'.*First name"),
        ("Ava\nBen\nava", "Line 3: 'ava' is on line 1 too"),
        ('Ada\n"Ben\nCy', "stray quotation mark"),
        ("Ada\nB\u202een\nCy\nDiana", "Line 2.*control character"),
        ("x" * 30, "too long"),
        ("\n".join(f"Child{n}" for n in range(201)), "201 names.*200"),
        ("PK\x03\x04 and so on", "workbook. Save it as CSV"),
        ("a\n" * LARGEST, "larger than 256 KiB"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_refused_with_the_cure(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)
