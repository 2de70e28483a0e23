"""`catbox deck`: a PDF of the cards."""

from pathlib import Path
from typing import Any

import click

from catbox.app.cli import options
from catbox.app.cli.speaking import speaking


@click.command("deck")
@options.paper
@click.option("--backs", is_flag=True, help="Follow each sheet with its backs, for two sides.")
@options.path("-o", "--output", default="deck.pdf", help="The PDF.")
@options.language
@options.config
@options.data
def deck_command(paper: str, backs: bool, output: Path, **whose: Any) -> None:
    """Make a PDF of the 54 cards."""
    from catbox.devices.paper import PAPERS
    from catbox.games.cards.printing import deck_booklet

    with speaking(**whose):
        booklet = deck_booklet(PAPERS[paper], backs=backs)
    booklet.save(output)
    sides = "both sides, turning on the long edge" if backs else "one side"
    click.echo(f"Wrote {output}: {booklet.sheets} pages. Print on thick card, on {sides}.")
