"""`catbox history`: the games that were played."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.history.listing import as_json_text, summary_line
from catbox.journal.history import history


@click.command()
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, help="How many; 20 unless set.")
@click.option("--before", type=int, metavar="GAME", help="Go back from this game's number.")
@click.option("--no-bots", is_flag=True, help="Leave out the games that only bots played.")
@options.as_json
@options.data
def command(
    limit: int, before: int | None, no_bots: bool, as_json: bool, data: Path | None
) -> None:
    """List the games that were played, newest first."""
    games = history(data, limit=limit + 1, before=before, bots=not no_bots)
    if as_json:
        click.echo(as_json_text(games[:limit]))
        return
    for game in games[:limit]:
        click.echo(summary_line(game))
    if not games:
        click.echo("No games yet. Start one with `catbox play`.")
    elif len(games) > limit:
        click.echo(f"For earlier games, add --before {games[limit - 1].number}.")
