import pytest

from catbox.core.errors import Refusal
from catbox.core.files import read_text

UNICODE = [
    ("utf-8", ""),
    ("utf-8", "\ufeff"),
    ("utf-16-le", "\ufeff"),
    ("utf-16-be", "\ufeff"),
    ("utf-16-le", ""),
]
WESTERN = ["Bob", "Mémé", "Zoë", "José", "Åsa", "Søren", "Müller", "Ñoño", "D\u2019Arcy", "Šárka"]
OTHERS = ["Łucja", "Nguyễn", "Даша", "Γιαγιά", "小明", "さくら", "محمد", "🐈", "\u200eTom"]
FILES = [
    '[players]\nred="{}"',
    '[players]\nred = "{}"\nblue = "Dad"\n',
    "time_ms,event,value\n0,call,7,{}\n",
    "# {}\n" + "1000,red,1\n" * 300,
    "1000,red,1\n" * 300 + "# {}\n",
]


@pytest.fixture
def read(tmp_path):
    def read(data, largest=2**16):
        path = tmp_path / "saved"
        path.write_bytes(data)
        return read_text(path, largest, "trace")

    return read


def texts(names):
    return ["", "a=1", "0,call,7\n", *(file.format(name) for file in FILES for name in names)]


@pytest.mark.parametrize(("encoding", "bom"), UNICODE)
def test_unicode_reads_as_editors_save_it(read, encoding, bom):
    for text in texts(WESTERN + OTHERS):
        assert read((bom + text).encode(encoding)) == text


def test_windows_1252_keeps_its_accents(read):
    for text in texts(WESTERN):
        assert read(text.encode("cp1252")) == text


def test_a_file_that_is_mostly_punctuation_is_text(read):
    text = "#-=-=-=-=-=-#\n;;;;\n0;call;7;;;\n|||\n"
    assert read(text.encode()) == text


def test_a_comment_that_names_an_encoding_is_not_believed(read):
    text = '# coding: cp1252\n[players]\nred = "Mémé"\n'
    assert read(text.encode()) == text


def test_line_ends_are_made_alike_and_an_end_of_file_mark_is_dropped(read):
    assert read(b"0,call,7\r\n1,red,0\r2,red,1\n\x1a") == "0,call,7\n1,red,0\n2,red,1\n"


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10", b"PK\3\4\24\0\6\0", bytes(64)]
)
def test_a_file_that_is_not_text_is_refused(read, data):
    with pytest.raises(Refusal, match="not a text file"):
        read(data)


def test_a_file_over_the_limit_is_refused(read):
    assert read(b"#" * 1024, largest=1024) == "#" * 1024
    with pytest.raises(Refusal, match="larger than 1 KiB"):
        read(b"#" * 1025, largest=1024)
