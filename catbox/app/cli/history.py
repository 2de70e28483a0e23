"""`catbox history` and `export`: the results of every kind of game."""

from pathlib import Path

import click
from msgspec import json

from catbox.app.cli import options
from catbox.core.language import listed
from catbox.journal.history import Summary, history


def as_json_text(value: object) -> bytes:
    return json.format(json.encode(value))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def summary_line(game: Summary) -> str:
    when = game.started[:16].replace("T", " ") if game.started else "date unknown"
    scores = ", ".join(
        one.shown
        + " (bot)" * (one.bot and not game.bots)
        + f" {one.score}" * (one.score is not None)
        for one in game.players
    )
    winners = [player.shown for player in game.players if player.winner]
    ending = f"{listed(winners)} won" if winners else game.state
    if game.level is not None:
        ending = f"[solo] level {game.level}" + f", {game.state}" * (game.state != "finished")
    kind = "[bots] " * game.bots + "[party] " * game.guests
    return f"{game.number:>4}  {when:16}  {game.game}  {kind}{ending}: {scores}"


@click.command("history")
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, help="How many; 20 unless set.")
@click.option("--before", type=int, metavar="GAME", help="Go back from this game's number.")
@click.option("--no-bots", is_flag=True, help="Leave out the games that only bots played.")
@options.as_json
@options.data
def history_command(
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


@click.command("export")
@click.argument("game", type=int, required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json", "trace"], case_sensitive=False),
    help="Unless set, json for a .json file and otherwise csv.",
)
@options.path("-o", "--output", help="Save it.")
@options.data
def export_command(
    game: int | None, form: str | None, output: Path | None, data: Path | None
) -> None:
    """Export results as CSV or JSON, or a game as a trace.

    Results are of every game, and a trace is of the latest, unless GAME gives a number.
    """
    from catbox.journal.export import export
    from catbox.journal.files import write_whole

    form = form or ("json" if output and output.suffix.lower() == ".json" else "csv")
    chunks = export(data, form, game)
    if output:
        write_whole(output, chunks, ".json" if form == "json" else ".csv")
    else:
        for chunk in chunks:
            click.echo(chunk.encode(), nl=False)
