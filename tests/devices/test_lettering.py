"""The mat and the deck in other languages and scripts."""

import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from catbox import locales
from catbox.app.cli.main import main
from catbox.core.errors import Refusal
from catbox.core.language import current
from catbox.devices import lettering
from catbox.devices.lettering import fitted
from tests.locales.made_up import CODE, english_in, made_up

CHINESE = "把这张纸粘在硬卡纸上。剪下每只老鼠的背和肚子。"


def prints(words):
    try:
        return fitted(words, 3, 100)
    except Refusal:
        return None


needs_fonts = pytest.mark.skipif(not prints(CHINESE), reason="fonts-wqy-microhei is absent")


@pytest.fixture
def settings(tmp_path, made_up_language):
    (file := tmp_path / "catbox.toml").write_text(f'language = "{CODE}"')
    return file


def run(settings, *arguments):
    pdf = settings.with_name("out.pdf")
    places = ["--config", settings, "--data", settings.with_name("data"), "-o", pdf]
    return CliRunner().invoke(main, [*arguments, *map(str, places)]), pdf


def text_of(pdf):
    reader = PdfReader(pdf)
    return " ".join([reader.metadata.title, *(page.extract_text() for page in reader.pages)])


@needs_fonts
@pytest.mark.parametrize(
    ("command", "words"),
    [("mat --sensor light --bowl 305", "black"), ("mat --sensor reed", "magnet"), ("deck", "Peek")],
)
def test_the_paper_is_in_the_boxs_language_and_the_command_in_english(settings, command, words):
    result, pdf = run(settings, *command.split())
    assert result.output.startswith("Wrote") and current() == "en"
    text = text_of(pdf)
    assert made_up(words) in text and english_in(text, "GPIO", "GND") == []


def test_a_language_that_is_given_wins(settings):
    assert "This ruler must measure" in text_of(run(settings, "mat", "--language", "en")[1])


@needs_fonts
@pytest.mark.parametrize("code", locales.languages()[1:])
@pytest.mark.parametrize("command", ["mat --sensor light", "mat --sensor reed --bowl 305", "deck"])
def test_every_language_prints(tmp_path, code, command):
    (settings := tmp_path / "catbox.toml").touch()
    result, pdf = run(settings, *command.split(), "--language", code)
    assert result.exit_code == 0, result.output
    assert not {"ruler", "Peek"} & set(text_of(pdf).split())


def test_with_no_font_for_the_letters_nothing_is_written(settings, monkeypatch):
    monkeypatch.setattr(lettering, "SYSTEM_FONTS", (("absent.ttf", "absent.ttf"),))
    result, pdf = run(settings, "mat")
    assert result.exit_code == 2 and not pdf.exists()
    assert "No font here can print" in result.stderr and "apt install fonts-" in result.stderr


def test_western_languages_need_no_font():
    assert fitted("Größe, cœur\u202f: ¿qué? „so“ l\u2019été", 3, 100).font == "Helvetica"


@needs_fonts
@pytest.mark.parametrize("words", ["Knappe Entscheidung umdrehen", "Маша и медведь", CHINESE])
@pytest.mark.parametrize(("width", "height"), [(200, 0), (20, 0), (20, 9), (5, 30)])
def test_words_wrap_or_shrink_to_fit_and_none_is_cut(words, width, height):
    text = fitted(words, 3.6, width, height)
    assert max(stringWidth(line, text.font, text.size) for line in text.lines) <= width
    assert len(text.lines) == 1 or len(text.lines) * text.leading <= height
    assert (" " if " " in words else "").join(text.lines) == words
    assert not [line for line in text.lines if line.startswith("。")]
    assert text.size == 3.6 or width < 200
    assert len(text.lines) > 1 or not height
