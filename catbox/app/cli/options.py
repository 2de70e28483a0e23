"""Options that several commands share."""

from pathlib import Path

import click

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
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
paper = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The paper in the printer.",
)
