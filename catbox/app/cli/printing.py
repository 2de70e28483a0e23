"""`catbox mat` and `catbox deck`: PDFs of the things to print."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.printing.layout import LARGEST_BOWL, SMALLEST_BOWL, USUAL_BOWL, Layout

_UNITS = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4, "": 1}


def _millimetres(_context: click.Context, _option: click.Parameter, given: str) -> float:
    length = given.strip().lower().replace(",", ".")
    unit = next(unit for unit in _UNITS if length.endswith(unit))
    try:
        return float(length.removesuffix(unit)) * _UNITS[unit]
    except ValueError:
        raise click.BadParameter("give a length such as 180, 18cm or 7in.") from None


@click.command("mat")
@click.option(
    "--bowl",
    default=str(USUAL_BOWL),
    show_default=True,
    callback=_millimetres,
    metavar="MM",
    help=f"The bowl's diameter at its rim, {SMALLEST_BOWL} to {LARGEST_BOWL}; or 18cm, or 7in.",
)
@options.paper
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="mat.pdf",
    show_default=True,
    metavar="FILE",
    help="The PDF to write.",
)
def mat_command(bowl: float, paper: str, output: Path) -> None:
    """Make a true-scale PDF of the mat and the mice."""
    from catbox.devices.paper import PAPERS
    from catbox.games.kitty.printing.booklet import RULER, mat_booklet

    layout = Layout(bowl)
    booklet = mat_booklet(layout, PAPERS[paper])
    booklet.save(output)
    click.echo(
        f"Wrote {output}: {booklet.sheets} sheets, for a mat {layout.side:g} mm square.\n"
        f'Print on one side at "Actual size", then check that the ruler measures {RULER} mm.'
    )


@click.command("deck")
@options.paper
@click.option("--backs", is_flag=True, help="Follow each sheet with its backs, for two sides.")
@click.option("-o", "--output", type=Path, default="deck.pdf", metavar="FILE", help="The PDF.")
def deck_command(paper: str, backs: bool, output: Path) -> None:
    """Make a PDF of the 54 cards."""
    from catbox.devices.paper import PAPERS
    from catbox.games.cards.printing import deck_booklet

    booklet = deck_booklet(PAPERS[paper], backs=backs)
    booklet.save(output)
    sides = "both sides, turning on the long edge" if backs else "one side"
    click.echo(f"Wrote {output}: {booklet.sheets} pages. Print on thick card, on {sides}.")
