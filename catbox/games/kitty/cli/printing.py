"""`catbox mat`: the mat to print, to cut, or as figures."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from catbox.app.cli import options
from catbox.app.cli.speaking import speaking
from catbox.core.inputs import COLOURS
from catbox.devices.pins.settings import SensorKind
from catbox.games.kitty.mat import LARGEST_BOWL, USUAL_BOWL, Layout, Mouse

_UNITS = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4, "": 1}


def _millimetres(_context: click.Context, _option: click.Parameter, given: str) -> float:
    length = given.strip().lower().replace(",", ".")
    unit = next(unit for unit in _UNITS if length.endswith(unit))
    try:
        return float(length.removesuffix(unit)) * _UNITS[unit]
    except ValueError:
        raise click.BadParameter("give a length such as 220, 22cm or 9in.") from None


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
    "--bowl", USUAL_BOWL, f"Across the inside of its rim, up to {LARGEST_BOWL}; or 22cm, or 9in."
)
@_length("--mouse-length", Mouse().length, "From nose to rump, without the tail.")
@_length("--mouse-width", Mouse().width, "Across the body.")
@click.option("--mice", default=len(COLOURS), show_default=True, help="How many mice there are.")
@click.option(
    "--sensor",
    type=options.one_of(SensorKind),
    default=Layout().kind,
    show_default=True,
    help="The kind of sensor under the mice.",
)
@options.paper
@options.path("-o", "--output", default="mat.pdf", show_default=True, help="The PDF to write.")
@options.path("--svg", help="Also write the board for a laser cutter.")
@click.option("--json", "as_json", is_flag=True, help="Print the plan; write a PDF only with -o.")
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
    svg: Path | None,
    as_json: bool,
    language: str | None,
    config: Path | None,
    data: Path | None,
) -> None:
    """Make a true-scale PDF of the mat, the mice and a picture card of the buttons."""
    import json

    from catbox.devices.paper import PAPERS, save
    from catbox.games.kitty.printing.booklet import RULER, booklet_for
    from catbox.games.kitty.printing.cutting import cutting_file
    from catbox.journal.database import data_folder
    from catbox.settings.reading import load_settings

    layout = Layout(bowl, Mouse(mouse_length, mouse_width), mice, sensor)
    if svg:
        save(svg, cutting_file(layout).encode())
    named = click.get_current_context().get_parameter_source("output") != ParameterSource.DEFAULT
    if named or not as_json:
        with speaking(language, config, data):
            booklet = booklet_for(layout, PAPERS[paper], load_settings(config), data_folder(data))
        booklet.save(output)
    if as_json:
        click.echo(json.dumps(layout.as_json(), indent=2))
        return
    names = [*layout.slots, "bowl"] if mice < len(COLOURS) else []
    click.echo(
        f"Wrote {output}: {booklet.sheets} sheets, for a mat {layout.side:g} mm square.\n"
        f'Print on one side at "Actual size", then check that the ruler measures {RULER} mm.\n'
        f"Once it is wired, run: {' '.join(['catbox setup', *names])} --sensor {sensor}"
    )
