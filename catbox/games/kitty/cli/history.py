"""`catbox history`, `records`, `export` and `score`: the results of games already played."""

from pathlib import Path

import click
import msgspec

from catbox.app.cli import options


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
    from catbox.games.kitty.history.terminal_text import as_json_text, summary_line
    from catbox.journal.history import history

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


@click.command("records")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--svg", type=click.Path(path_type=Path), metavar="FILE", help="Draw the progress.")
@options.as_json
@options.data
def records_command(
    names: tuple[str, ...], svg: Path | None, as_json: bool, data: Path | None
) -> None:
    """Show each player's record, and head starts to make games even."""
    from catbox.games.kitty.history.chart import progress_svg
    from catbox.games.kitty.history.records import records
    from catbox.games.kitty.history.terminal_text import as_json_text, records_lines
    from catbox.journal.files import write_whole

    found = records(data, names)
    if svg:
        write_whole(svg, [progress_svg(found.players)], ".svg")
    click.echo(as_json_text(found) if as_json else "\n".join(records_lines(found)))


@click.command("export")
@click.argument("game", type=int, required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json", "trace"], case_sensitive=False),
    help="Unless set, json for a .json file and otherwise csv.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Save it.")
@options.data
def export_command(
    game: int | None, form: str | None, output: Path | None, data: Path | None
) -> None:
    """Export results as CSV or JSON, or a game as a trace.

    Results are of every game, and a trace is of the latest, unless GAME gives a number.
    """
    from catbox.games.kitty.stored.export import export
    from catbox.journal.files import write_whole

    form = form or ("json" if output and output.suffix.lower() == ".json" else "csv")
    chunks = export(data, form, game)
    if output:
        write_whole(output, chunks, ".json" if form == "json" else ".csv")
    else:
        for chunk in chunks:
            click.echo(chunk.encode(), nl=False)


@click.command("score")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Settings to judge by, over any that the trace carries.",
)
@click.option(
    "--sound",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A recording of the room, in which the Cat calls the numbers.",
)
@options.as_json
def score_command(file: Path, config: Path | None, sound: Path | None, as_json: bool) -> None:
    """Judge a recorded or hand-written trace."""
    from catbox.games.kitty.history.terminal_text import score_lines
    from catbox.games.kitty.scoring import score_file

    score = score_file(file, config, sound=sound)
    click.echo(msgspec.json.encode(score) if as_json else "\n".join(score_lines(score)))
