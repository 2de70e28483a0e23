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
seed = click.option("--seed", type=int, metavar="N", help="Repeat the game with this number.")
fast = click.option("--fast", is_flag=True, help="Play on the virtual clock and exit at the end.")
web = click.option("--web", is_flag=True, help="Serve the pages for a TV, phones or a virtual mat.")
port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The pages' port.")
listen = click.option(
    "--listen", metavar="ADDRESS", help="Where the pages listen; 0.0.0.0 lets phones join."
)
