"""`catbox mat`: the clock mat and its mice, to print."""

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


@click.command()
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
def command(bowl: float, paper: str, output: Path) -> None:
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
