"""Rewrites the tables in docs/settings.md from the settings' own descriptions."""

from pathlib import Path

from catbox.settings.template import manual

MARK = "<!-- Written by `make docs` from here on. -->\n"

page = Path(__file__).parents[1] / "docs/settings.md"
page.write_text(page.read_text().partition(MARK)[0] + MARK + "\n" + manual())
