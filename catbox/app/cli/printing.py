"""`catbox mat` and `catbox deck`: PDFs of the things to print."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from catbox import locales
from catbox.app.cli import options
from catbox.core.inputs import COLOURS
from catbox.core.language import ENGLISH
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


@contextmanager
def _speaking(language: str | None, config: Path | None, data: Path | None) -> Iterator[None]:
    """For what goes on the paper. The command itself answers in English."""
    if language is None:
        from catbox.journal.memory import recall
        from catbox.settings.reading import filed_table, settings_from
        from catbox.settings.remembered import after_edits, with_choices

        filed = settings_from(table := filed_table(config))
        language = with_choices(filed, after_edits(recall(data), filed, table).choices).language
    locales.speak(language)
    try:
        yield
    finally:
        locales.speak(ENGLISH)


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
    with _speaking(**whose):
        booklet = mat_booklet(layout, PAPERS[paper])
    booklet.save(output)
    names = [*layout.slots, "bowl"] if mice < len(COLOURS) else []
    click.echo(
        f"Wrote {output}: {booklet.sheets} sheets, for a mat {layout.side:g} mm square.\n"
        f'Print on one side at "Actual size", then check that the ruler measures {RULER} mm.\n'
        f"The {sensor} sensors go {layout.rim - layout.sensor:.0f} mm inside the circle. "
        f"Once they are wired, run: {' '.join(['catbox setup', *names])} --sensor {sensor}"
    )


@click.command("deck")
@options.paper
@click.option("--backs", is_flag=True, help="Follow each sheet with its backs, for two sides.")
@click.option("-o", "--output", type=Path, default="deck.pdf", metavar="FILE", help="The PDF.")
@options.language
@options.config
@options.data
def deck_command(paper: str, backs: bool, output: Path, **whose: Any) -> None:
    """Make a PDF of the 54 cards."""
    from catbox.devices.paper import PAPERS
    from catbox.games.cards.printing import deck_booklet

    with _speaking(**whose):
        booklet = deck_booklet(PAPERS[paper], backs=backs)
    booklet.save(output)
    sides = "both sides, turning on the long edge" if backs else "one side"
    click.echo(f"Wrote {output}: {booklet.sheets} pages. Print on thick card, on {sides}.")
