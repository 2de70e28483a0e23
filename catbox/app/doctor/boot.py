"""A Pi's config.txt, as its firmware would read it."""

import re
from collections.abc import Iterator
from pathlib import Path

_MODEL_FILTER = re.compile(r"(pi|cm)\d\S*")


class Boot:
    """The lines that apply to one board. Filters by monitor, serial number or pin count as met."""

    def __init__(self, path: Path, filters: tuple[str, ...]) -> None:
        self.lines = [
            (key.strip(), value.strip())
            for key, _, value in (line.partition("=") for line in _applying(path, filters))
        ]

    def number(self, key: str) -> int | None:
        given = [value for name, value in self.lines if name == key and value.isdecimal()]
        return int(given[-1]) if given else None

    def switched_on(self, parameter: str) -> bool:
        """Whether the last `dtparam` to name it switches it on."""
        on = False
        for key, value in self.lines:
            for setting in value.split(",") if key == "dtparam" else ():
                name, _, state = setting.partition("=")
                if name == parameter:
                    on = state in ("", "on", "true", "yes", "1")
        return on


def _applying(path: Path, filters: tuple[str, ...]) -> Iterator[str]:
    our_model, never = True, False
    for line in _lines(path):
        if line.startswith("["):
            section = line.strip("[]").lower()
            if section == "all":
                our_model, never = True, False
            elif _MODEL_FILTER.fullmatch(section):
                our_model = section in filters
            never |= section in ("none", "tryboot")
        elif our_model and not never:
            yield line


def _lines(path: Path, within: tuple[Path, ...] = ()) -> Iterator[str]:
    try:
        text = path.read_text("utf-8-sig", errors="replace")
    except OSError:
        return
    for raw in text.splitlines():
        line = raw.partition("#")[0].strip()
        if not line.startswith("include "):
            yield line
        elif path not in within:
            yield from _lines(path.parent / line.removeprefix("include ").strip(), (*within, path))
