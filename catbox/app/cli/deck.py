"""`catbox deck`: the cards of Cats Chase Mice, to print."""

from pathlib import Path

import click

from catbox.app.cli import options


@click.command()
@options.paper
@click.option("--backs", is_flag=True, help="Follow each sheet with its backs, for two sides.")
@click.option("-o", "--output", type=Path, default="deck.pdf", metavar="FILE", help="The PDF.")
def command(paper: str, backs: bool, output: Path) -> None:
    """Make a PDF of the 54 cards."""
    from catbox.devices.paper import PAPERS
    from catbox.games.cards.printing import deck_booklet

    booklet = deck_booklet(PAPERS[paper], backs=backs)
    booklet.save(output)
    sides = "both sides, turning on the long edge" if backs else "one side"
    click.echo(f"Wrote {output}: {booklet.sheets} pages. Print on thick card, on {sides}.")
