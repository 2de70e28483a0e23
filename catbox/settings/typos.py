"""The mistakes that people make in writing TOML, and the cure for each."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from msgspec import json

from catbox.core.schema import Unfit, first_mistake
from catbox.settings.model import Settings, is_secret

LONGEST_LINE = 200  # of those that are worth a guess
GENERAL = 'Write each setting as key = value, with text in "straight quotes".'

_HEADING = re.compile(r"\s*\[+([^\]]*)")
_SETTING = re.compile(r"""\s*("[^"]*"|[^=:]+?)\s*[=:]\s*(.*?)(?:\s+(?:#|;|//).*)?\s*""")
_NUMBER = re.compile(r"([-+]?[\d.,]*\d(?: \d{3})*)\.?\s*(%|[A-Za-z]*)")
_QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_SWITCHES = dict.fromkeys(("true", "yes", "on"), "true") | dict.fromkeys(
    ("false", "no", "off"), "false"
)
_IN_MS = {"ms": 1, "s": 1000, "sec": 1000, "second": 1000, "min": 60_000, "minute": 60_000}
_IN_MS |= {"h": 3_600_000, "hour": 3_600_000}


def find_typo(text: str, error: str) -> tuple[int, str]:
    """The line at which the parser gave up, and what to do about it."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line, above = lines[number - 1][:LONGEST_LINE], lines[: number - 1]
    if heading := _HEADING.match(line):
        return number, _heading_cure(heading[1].strip(), error, above)
    if line.lstrip().startswith((";", "//")):
        return number, "Begin a comment with #."
    if error.startswith("Unclosed array"):
        return number, "A list is not closed. Put commas between its items, and ] after the last."
    if not (setting := _SETTING.fullmatch(line)):
        return number, f"This is not a setting. {GENERAL} Begin a comment with #."
    key, value = setting[1], setting[2]
    if error.startswith("Cannot overwrite"):
        return number, f"{key!r} is set twice in this section. Take one of them out."
    if not value:
        return number, f"{key!r} has no value. Give it one, or take the line out."
    if is_secret(key):
        return number, "Put the password in 'single straight quotes'."
    section = next((each for each in reversed(above) if _HEADING.match(each)), "")
    return number, _setting_cure(section, key, value)


def _heading_cure(name: str, error: str, above: list[str]) -> str:
    if not error.startswith("Cannot"):
        return "Write a section's name in square brackets, alone on its line, as in [game]."
    if name == "displays":
        return "Write [[displays]], in double brackets, above each display."
    earlier = (n for n, line in enumerate(above, 1) if line.strip().startswith(f"[{name}]"))
    where = f"at line {first}" if (first := next(earlier, None)) else "further up"
    return f"The section {name!r} is here twice. Move these settings to the one {where}."


def _setting_cure(section: str, key: str, value: str) -> str:
    """Advice, and the line that was likeliest meant: one that suits the setting, if any does."""

    def suits(mended_key: str, mended: str) -> bool:
        table = _parsed(f"{section}\n{mended_key} = {mended}")
        return table is not None and not isinstance(first_mistake(table, Settings), Unfit)

    key_advice, key = _mended_key(key)
    guesses = [
        (advice, mended)
        for advice, mended in _mended_values(key, value, suits(key, "100"))
        if _parsed(f"{key} = {mended}") is not None
    ]
    if not guesses:
        return GENERAL
    advice, mended = next((guess for guess in guesses if suits(key, guess[1])), guesses[0])
    line = "".join(each if each.isprintable() else "?" for each in f"{key} = {mended}")
    return f"{key_advice or advice or 'Write key = value, and begin a comment with #'}: {line}"


def _mended_key(key: str) -> tuple[str, str]:
    if _parsed(f"{key} = 0") is not None:
        return "", key
    if re.fullmatch(r"[A-Za-z_ ]+", key):
        return "Join the words with _", "_".join(key.split())
    return "Put the name in straight quotes", _in_quotes(key.strip(_QUOTES))


def _mended_values(key: str, value: str, takes_100: bool) -> Iterator[tuple[str, str]]:
    plain = value.strip(_QUOTES)
    if "\\" in value:
        yield "Put a path in single quotes, which keep each \\", f"'{plain}'"
    yield "", value
    if switch := _SWITCHES.get(value.lower()):
        yield "A switch is true or false, in small letters", switch
    if number := _NUMBER.fullmatch(value):
        yield from _mended_numbers(key, number[1], number[2].lower(), takes_100)
    if value.startswith("["):
        items = [item.strip().strip(_QUOTES) for item in value.strip("[]").split(",")]
        yield "Put each item in straight quotes", f"[{', '.join(map(_in_quotes, items))}]"
    yield "Put text in straight quotes, one at each end", _in_quotes(plain)


def _mended_numbers(key: str, digits: str, unit: str, takes_100: bool) -> Iterator[tuple[str, str]]:
    grouped = re.fullmatch(r"[1-9]\d{0,2}(?:[, ]\d{3})+", digits)
    try:
        number = float(re.sub(r"\D", "", digits) if grouped else digits.replace(",", "."))
    except ValueError:
        return
    given = _IN_MS.get(unit) or _IN_MS.get(unit.removesuffix("s"))
    wanted = 1 if key.endswith("_ms") else 60_000 if key.endswith("minutes") else None
    if unit == "%" and takes_100:
        yield "Leave out the % sign", f"{number:.10g}"
    elif unit == "%":
        yield "Give it as a share of 1", f"{number / 100:.10g}"
    elif given and wanted:
        name = "milliseconds" if wanted == 1 else "minutes"
        yield f"Give the number of {name}, with no unit", f"{number * given / wanted:.10g}"
    elif unit:
        yield "Give the number with no unit", f"{number:.10g}"
    elif "," in digits and not grouped:
        yield "Use a point for decimals, not a comma", f"{number:.10g}"
    else:
        yield "Write the number plainly", f"{number:.10g}"


def _in_quotes(text: str) -> str:
    return json.encode(text).decode()


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
