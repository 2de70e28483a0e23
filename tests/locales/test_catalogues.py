"""What each language lacks, by name."""

import shutil
from pathlib import Path
from string import Formatter

import pytest

from catbox import locales
from catbox.core.language import _, in_english, listed, ngettext
from catbox.core.lines import Line, clips_of, sentences, spoken
from catbox.devices.audio.vocabulary import all_lines
from tools.catalogues import compile_to_mo, read, template

LANGUAGES = locales.languages()[1:]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def gaps(text):
    return {
        (name, spec, how) for _text, name, spec, how in Formatter().parse(text) if name is not None
    }


def messages(catalogue):
    return {
        (message.context, tuple(forms(message.id))): message for message in catalogue if message.id
    }


def test_the_five_languages_are_there():
    assert {"en", "de", "es", "fr", "zh"} <= set(locales.languages())


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_lacks_nothing_and_has_nothing_to_spare(code):
    wanted, there = messages(template()), messages(read(code))
    done = {key for key, each in there.items() if all(forms(each.string)) and not each.fuzzy}
    lacking = [english[0] for _context, english in wanted.keys() - done]
    assert not lacking, f"{code}.po lacks these; `make catalogues` adds them:\n" + "\n".join(
        lacking
    )
    assert not there.keys() - wanted.keys(), "run `make catalogues`"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_translation_has_the_gaps_of_its_english(code):
    wrong = []
    for message in messages(read(code)).values():
        wanted = set().union(*map(gaps, forms(message.id)))
        optional = {("n", "", None)} if message.pluralizable else set()  # "one" may be a word
        for form in filter(None, forms(message.string)):
            if not wanted - optional <= gaps(form) <= wanted | optional:
                wrong.append(form)
    assert not wrong


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_line_has_words_to_speak_and_no_two_calls_are_alike(code):
    locales.speak(code)
    clips = clips_of(all_lines())
    assert not all_lines().keys() - clips.keys()
    assert len({clips[f"call_{hour}"] for hour in range(1, 13)}) == 12


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_compiled_catalogue_is_that_of_its_source(code, tmp_path):
    source = Path(shutil.copy(locales.FOLDER / f"{code}.po", tmp_path))
    compile_to_mo(source)
    with source.with_suffix(".mo").open("rb") as fresh:
        assert locales.Translations(fresh).table() == locales.translations(code).table()


def test_each_english_line_is_one_clip():
    assert clips_of(all_lines()).keys() == all_lines().keys()


def test_a_space_parts_sentences_unless_they_are_chinese():
    assert sentences(["Out!", "", "Safe."]) == "Out! Safe."
    assert sentences(["\u4e00\uff01", "\u4e8c\u3002"]) == "\u4e00\uff01\u4e8c\u3002"


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """One file, with a few messages and three plural forms."""
    (tmp_path / "pl.po").write_text(
        """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2;\\n"

msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "{n} punkt"
msgstr[1] "{n} punkty"
msgstr[2] "{n} punktów"

msgid "{first} and {last}"
msgstr "{first} i {last}"

msgid "{name} swaps with {other}."
msgstr "Z graczem {other} zamienia się {name}!"
""",
        encoding="utf-8",
    )
    compile_to_mo(tmp_path / "pl.po")
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    locales.speak("pl")


def test_a_further_language_is_one_file(polish):
    points = [ngettext("{n} point", "{n} points", n) for n in (1, 22, 12)]
    assert points == ["1 punkt", "22 punkty", "12 punktów"]
    assert listed(["Ala", "Ola", "Ela"]) == "Ala, Ola i Ela"
    assert _("Not in the file") == "Not in the file"
    with in_english():
        assert listed(["Ala", "Ola"]) == "Ala and Ola"


def test_the_voice_follows_a_translations_word_order(polish):
    swaps = "{name} swaps with {other}."
    said = spoken("swaps", swaps, name=Line("{Ala}", ("ala",)), other=Line("Ola", ("ola",)))
    assert said == Line("Z graczem Ola zamienia się {Ala}!", ("swaps", "ola", "swaps_2", "ala"))
    assert clips_of({"swaps": swaps}) == {"swaps": "Z graczem", "swaps_2": "zamienia się"}
