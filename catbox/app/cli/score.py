"""`catbox score`: judge a recording."""

from pathlib import Path

import click
import msgspec

from catbox.app.cli import options
from catbox.app.scoring import score_file
from catbox.games.kitty.history.listing import score_lines


@click.command("score")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Settings to judge by, over any that the trace carries.",
)
@options.as_json
def command(file: Path, config: Path | None, as_json: bool) -> None:
    """Judge a recorded or hand-written trace."""
    score = score_file(file, config)
    click.echo(msgspec.json.encode(score) if as_json else "\n".join(score_lines(score)))
