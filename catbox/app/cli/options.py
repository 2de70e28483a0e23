"""Options that several commands share."""

from pathlib import Path

import click

from catbox import locales


def _log_everything(_context: click.Context, _option: click.Parameter, verbose: bool) -> None:
    """Left alone, `logging` prints warnings and errors to standard error, and nothing less."""
    if verbose:
        import logging

        logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        logging.getLogger("catbox").setLevel(logging.DEBUG)


verbose = click.option(
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_log_everything,
    help="Log each command, and the traceback of every error.",
)
config = click.option(
    "--config",
    type=click.Path(path_type=Path),
    envvar="CATBOX_CONFIG",
    metavar="FILE",
    help="The settings file.",
)
data = click.option(
    "--data",
    type=click.Path(path_type=Path),
    envvar="CATBOX_DATA",
    metavar="DIR",
    help="Where games are kept.",
)
language = click.option(
    "--language",
    type=click.Choice(locales.languages(), case_sensitive=False),
    help="What players hear and see; unless given, the box's own.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
paper = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The paper in the printer.",
)
