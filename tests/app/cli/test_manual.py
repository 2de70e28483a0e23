"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from catbox.app.cli.main import commands, main

ROOT = Path(__file__).parents[3]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("[fw]i*/README.md")])


def block(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/traces.md").read_text(), re.S)[1]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_python_recipe_prints_what_it_says(capsys):
    exec(block("python"), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", block("python"))


def test_the_typed_trace_scores_as_shown(tmp_path):
    (tmp_path / "game.csv").write_text(block("csv"))
    printed = CliRunner().invoke(main, ["score", str(tmp_path / "game.csv")]).output
    assert printed == block("console").partition("\n")[2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_manual_is_short():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert sum(len(page.read_text().split()) for page in pages) < 16_000


@pytest.mark.parametrize("name", commands())
def test_every_command_and_option_is_in_the_manual(name):
    manual = "".join(page.read_text() for page in PAGES)
    options = re.findall(r"--[a-z-]+", CliRunner().invoke(main, [name, "--help"]).output)
    assert f"catbox {name}" in manual
    assert [option for option in options if option not in manual] == []
