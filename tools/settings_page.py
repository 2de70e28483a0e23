"""Rewrites the list of settings in docs/settings.md from their own docstrings."""

from pathlib import Path

from msgspec import inspect

from catbox.settings.template import as_toml, tables

MARK = "<!-- Written by `make docs` from here on. -->\n"


def manual() -> str:
    lines = []
    for table in tables():
        lines += [f"### `{table.header}`", "", table.about, ""]
        for key in table.keys:
            default = "" if key.default is None else f" **{as_toml(key.default)}**"
            lines.append(f"- `{key.name}`{default}{_range_of(key.type)}: {key.description}")
        lines.append("")
    return "\n".join(lines)


def _range_of(kind: inspect.Type) -> str:
    """The numbers or words that a key allows. Its default or description tells of other kinds."""
    if isinstance(kind, inspect.LiteralType):
        return f" ({', '.join(map(as_toml, kind.values))})"
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        least = "up to " if kind.ge is None else f"{kind.ge:.10g}\N{EN DASH}"
        return f" ({least}{kind.le:.10g})"
    return ""


if __name__ == "__main__":
    page = Path(__file__).parents[1] / "docs/settings.md"
    page.write_text(page.read_text().partition(MARK)[0] + MARK + "\n" + manual())
