"""`catbox mat`: a PDF of the things to print."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from catbox.app.cli import options
from catbox.app.cli.speaking import speaking
from catbox.core.inputs import COLOURS
from catbox.devices.pins.settings import SensorKind
from catbox.games.kitty.bodies.layout import LARGEST_BOWL, USUAL_BOWL, Layout, Mouse

_UNITS = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4, "": 1}


def _millimetres(_context: click.Context, _option: click.Parameter, given: str) -> float:
    length = given.strip().lower().replace(",", ".")
    unit = next(unit for unit in _UNITS if length.endswith(unit))
    try:
        return float(length.removesuffix(unit)) * _UNITS[unit]
    except ValueError:
        raise click.BadParameter("give a length such as 180, 18cm or 7in.") from None


def _length(name: str, default: float, about: str) -> Callable[[Any], Any]:
    return click.option(
        name,
        default=f"{default:g}",
        show_default=True,
        callback=_millimetres,
        metavar="MM",
        help=about,
    )


@click.command("mat")
@_length(
    "--bowl", USUAL_BOWL, f"Across the inside of its rim, up to {LARGEST_BOWL}; or 18cm, or 7in."
)
@_length("--mouse-length", Mouse().length, "From nose to rump, without the tail.")
@_length("--mouse-width", Mouse().width, "Across the body.")
@click.option("--mice", default=len(COLOURS), show_default=True, help="How many mice there are.")
@click.option(
    "--sensor",
    type=click.Choice(get_args(SensorKind), case_sensitive=False),
    default=Layout().kind,
    show_default=True,
    help="The kind of sensor under the mice.",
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
@options.language
@options.config
@options.data
def mat_command(
    bowl: float,
    mouse_length: float,
    mouse_width: float,
    mice: int,
    sensor: SensorKind,
    paper: str,
    output: Path,
    **whose: Any,
) -> None:
    """Make a true-scale PDF of the mat, the mice and a picture card of the buttons."""
    from catbox.devices.paper import PAPERS
    from catbox.games.kitty.printing.booklet import RULER, mat_booklet

    layout = Layout(bowl, Mouse(mouse_length, mouse_width), mice, sensor)
    with speaking(**whose):
        booklet = mat_booklet(layout, PAPERS[paper])
    booklet.save(output)
    names = [*layout.slots, "bowl"] if mice < len(COLOURS) else []
    click.echo(
        f"Wrote {output}: {booklet.sheets} sheets, for a mat {layout.side:g} mm square.\n"
        f'Print on one side at "Actual size", then check that the ruler measures {RULER} mm.\n'
        f"The {sensor} sensors go {layout.rim - layout.sensor:.0f} mm inside the circle. "
        f"Once they are wired, run: {' '.join(['catbox setup', *names])} --sensor {sensor}"
    )
