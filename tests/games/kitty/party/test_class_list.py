import io
import tracemalloc
import zipfile

import pytest

from catbox.core.errors import Refusal
from catbox.games.kitty.party import commands, tables
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.roster import Roster
from catbox.games.kitty.party.view import lists_of

CLASS = [("Zoë", "Zoë O'Neil"), ("Ben", "Ben Smith-Jones"), ("Mary Jane", "Mary Jane Li")]


def party_with(*lists, encoding="utf-8"):
    party = Party("p")
    for each in lists:
        data = each if isinstance(each, bytes) else each.encode(encoding)
        Roster(party).add(tables.from_file(data, "class.csv"))
    return party


def children(party):
    return [(row.name, row.full_name) for row in party.children.values()]


def read(text, encoding="utf-8"):
    return children(party_with(text, encoding=encoding))


def names(*lists, **more):
    return [name for name, _ in children(party_with(*lists, **more))]


def left_out(party):
    return [(row.cells[0], row.left_out) for row in party.rows.values() if row.left_out]


def test_a_series_of_names_may_have_initials_a_last_comma_or_a_line_break():
    assert names("Ada, Ben O., Cy,") == names("Ada, Ben O.,\nCy") == ["Ada", "Ben O.", "Cy"]
    assert names("Williams, Olivia, Jr") == names("Williams, Olivia, Jr.") == ["Olivia"]


def test_a_terminals_colour_codes_are_no_part_of_a_name():
    pasted = "\x1b[1;32mAda\x1b[0m\n\x1b[01;34mBen\x1b[m\x1b[K\nCy\n"
    assert names(pasted) == ["Ada", "Ben", "Cy"]
    assert tables.from_cells([(1, ["\x1b[31mDi\x1b[0m"])]).rows == {1: ("Di",)}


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
    party = party_with("Ibáñez\nJürgen\nÉva", encoding="cp1252")
    first, *rest = (name for name, _ in children(party))
    assert rest == ["Jürgen", "Éva"] and lists_of(party)[0].notes
    assert first in ("Ibáñez", "Ibáńez")  # the same bytes, in Western and in Central Europe


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nBen\nCy",
        "Ada, Ben, Cy",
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
    assert names(name) == [name]
    assert names(f"First name\n{name}\nBen\n") == [name, "Ben"]


def test_children_who_share_a_first_name_get_as_much_more_as_tells_them_apart():
    text = "First,Last\nAva,Smith\nAva,Stone\nAva,Li\nBen,Li"
    assert names(text) == ["Ava Smith", "Ava Stone", "Ava L", "Ben"]
    assert names("First,Last\nBen,Li", "First,Last\nBen,Wu\nBen,Li") == ["Ben", "Ben W"]


def test_a_long_name_is_short_at_the_table_and_whole_on_the_certificate():
    whole = "Maximilian Alexander Featherstonehaugh"
    assert read(whole) == [("Maximilian", whole)]


@pytest.mark.parametrize(
    ("text", "spoken", "left"),
    [
        ("First name,Surname\nAda,Marlow\n,Wulandari", "Ada|Wulandari", ["First name"]),
        ("Ada,Child\nBen,Okafor\nCy,Marlow", "Ada|Ben|Cy", []),
        ("Ada\nBen\nKid\nCy\nPupil\nDi", "Ada|Ben|Kid|Cy|Pupil|Di", []),
        ("Class 3B\nAda Marlow\nCy Child", "Ada Marlow|Cy Child", ["Class 3B"]),
        ("20240101 Ada Marlow\n20240102 Ben Okafor", "Ada Marlow|Ben Okafor", []),
        ('Name\nAda Marlow\n"Tobin Quill, Jr."', "Ada|Tobin", ["Name"]),
        (
            'Student,ID\n  Points Possible,\n"Marlow, Ada",101\n"Student, Test",199',
            "Ada",
            ["Student", "Points Possible", "Student, Test"],
        ),
        (
            "Élève;Sexe\nDE LA BROSSAC Marie-Capucine;F\nMARTEL Hugo;M\nLE GOFFIC Yann;M",
            "Marie-Capucine|Hugo|Yann",
            ["Élève"],
        ),
        (
            "name\tlongName\tforeName\nOkaforBen\tOkafor\tBen\nTannerBen\tTanner\tBen",
            "Ben O|Ben T",
            ["name"],
        ),
        ("Williams, Olivia", "Olivia", []),
        ("17\tOlivia\tWilliams\t3B", "Olivia", []),
        ("Ava\nBen\nava", "Ava|Ben", ["ava"]),
        ("Ada\nB\u202een\n" + "x" * 30, "Ada|Ben", ["x" * 30]),
    ],
    ids=lambda given: str(given)[:20],
)
def test_every_row_is_a_child_or_is_shown_as_left_out(text, spoken, left):
    party = party_with(text)
    assert [name for name, _ in children(party)] == spoken.split("|")
    (shown,) = lists_of(party)
    assert [row.cells[0] for row in shown.rows if row.left_out] == left
    assert len(shown.rows) == len(text.splitlines())


@pytest.mark.parametrize(
    ("encoding", "text", "spoken"),
    [
        ("gbk", "姓名\r\n吴星野A\r\n李安\r\n张小雨\r\n", "吴星野A 李安 张小雨"),
        ("cp1250", "Name\r\nŁucja Wróbel\r\nMałgosia Żak\r\nStaś Król\r\n", "Łucja Małgosia Staś"),
        ("cp850", "Name\r\nZoë Marlow\r\nJosé Peña\r\nRenée Müller\r\n", "Zoë José Renée"),
    ],
)
def test_a_list_that_is_not_unicode_is_shown_to_be_a_guess(encoding, text, spoken):
    party = party_with(text, encoding=encoding)
    assert [name for name, _ in children(party)] == spoken.split()
    (note,) = lists_of(party)[0].notes
    assert f"read as {party.lists[0].encoding}." in note and "CSV UTF-8" in note
    assert lists_of(party_with(text))[0].notes == []


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(rows, more=""):
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{kind}/{{}}" Target="{{}}"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/1.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>'
            '<sheet name="3B" r:id="a"/></sheets></workbook>',
            "xl/worksheets/1.xml": f"<worksheet><sheetData>{body}{more}</sheetData></worksheet>",
        }
    )


def ods(*sheets):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'

    def table(number, rows):
        lines = ("".join(map(cell.format, row)) for row in rows)
        body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
        return f'<table:table table:name="Sheet {number}">{body}</table:table>'

    body = "".join(table(*each) for each in enumerate(sheets, 1))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{body}</office:spreadsheet>",
        }
    )


REGISTER = [["Class 3B"], ["Surname", "Forename"], ["Marlow", "Zoë"], ["Wróbel", "Łucja"]]


def test_workbooks_are_opened_and_a_second_sheet_is_mentioned():
    assert names(xlsx(REGISTER)) == names(ods(REGISTER)) == ["Zoë", "Łucja"]
    (note,) = lists_of(party_with(ods(REGISTER, [["Ben"]])))[0].notes
    assert '"Sheet 1" was read' in note
    assert names(ods([["Exported today"], ["by the office"]], REGISTER)) == ["Zoë", "Łucja"]


def test_columns_and_rows_can_be_put_right_and_no_guess_undoes_that():
    party = party_with("Marlow,Ada\nOkafor,Ben\nTotal,Cy\nTeacher,Miss")
    roster, (ada, _ben, cy, miss) = Roster(party), party.rows
    roster.obey(commands.Change(ada, spoken="Addie", little=True))
    roster.obey(commands.Change(miss, plays=False))
    roster.obey(commands.Change(cy, plays=True))
    roster.obey(commands.Columns(party.lists[0].id, ("last", "first")))
    assert children(party) == [("Addie", "Ada Marlow"), ("Ben", "Ben Okafor"), ("Cy", "Cy Total")]
    assert party.rows[ada].little and left_out(party) == [("Teacher", "removed")]
    with pytest.raises(Refusal, match="the same as another child"):
        roster.obey(commands.Change(ada, spoken="ben"))


def test_a_row_pasted_later_is_read_by_the_columns_of_the_list():
    assert names("Surname\tForename\nMarlow\tAda", "Okafor\tBen") == ["Ada", "Ben"]


def test_the_same_list_again_adds_nobody_and_a_wrong_one_can_be_taken_away():
    party = party_with("Ada\nBen", "Ada\nBen", "Ben\nCy")
    assert [name for name, _ in children(party)] == ["Ada", "Ben", "Cy"]
    Roster(party).obey(commands.Discard(party.lists[0].id))
    assert children(party) == [("Ben", "Ben"), ("Cy", "Cy")] and len(party.lists) == 1


FAR_OFF = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "no names"),
        (b'Ada\n"Ben\nCy', "stray quotation mark"),
        ("\n".join(f"Child{n}" for n in range(201)).encode(), "201 children.*200"),
        (b"PK\x03\x04 and so on", "cannot be opened as a workbook"),
        (xlsx(REGISTER, FAR_OFF), "cannot be opened as a workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "not a text file"),
        (b"a\n" * tables.LARGEST, "larger than 256 KiB"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cure(data, why):
    with pytest.raises(Refusal, match=why):
        party_with(data)


def test_a_list_of_131_000_lines_is_refused_in_little_memory():
    party_with("Zoë\nBen")  # so that the libraries are loaded
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="more than 400 rows"):
            party_with(b"a\n" * 131_000)
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()
