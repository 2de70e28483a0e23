"""`catbox replay`: watch a stored game again, or judge it under other settings."""

import shutil
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import click

from catbox.app.cli import options
from catbox.app.cli.history import as_json_text, counted, summary_line
from catbox.core.errors import Refusal
from catbox.core.saved import Saved
from catbox.core.time import SECOND
from catbox.games.kitty.history.announced import announced
from catbox.games.kitty.history.photo_finish import photo_svg
from catbox.games.kitty.history.rejudge import rejudge, what_if
from catbox.games.kitty.history.replay import Beat, beats, rejudged_lines, standing_line
from catbox.games.kitty.report import Score, ThrowScore
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.games.kitty.stored.corrections import kitty_game
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.files import write_whole
from catbox.journal.history import summarise
from catbox.journal.tallies import archive_of

BETWEEN_THROWS = 2  # seconds, however long the mice took to come back


def _play(throw: Iterable[Beat], speed: float) -> None:
    started = time.monotonic()
    for at, text in throw:
        if speed:
            time.sleep(max(0, started + at / SECOND / speed - time.monotonic()))
        click.echo(text)


def _between(speed: float, step: bool) -> bool:
    """Pause between throws, and return whether to go on."""
    if step:
        click.echo("Press Enter for the next throw, or q and Enter to stop. ", nl=False, err=True)
        if sys.stdin.readline().strip().lower() == "q":
            return False
    elif speed:
        time.sleep(BETWEEN_THROWS / speed)
    return True


def _closest(score: Score) -> ThrowScore:
    def lead(throw: ThrowScore) -> float:
        races = (v.margin_ms + v.head_start_ms for v in throw.verdicts if v.margin_ms is not None)
        return min(map(abs, races), default=float("inf"))

    if not score.throws:
        raise Refusal("That game has no throw to draw. Name another game.")
    return min(score.throws, key=lambda throw: (throw.undone, lead(throw)))


def _show_another_kind(game: store.StoredGame, saved: Saved, as_json: bool) -> None:
    archive = archive_of(game.heading.game)
    try:
        details, story = dict(archive.details(saved)), list(archive.story(saved))
    except Exception:  # a wrong record can fail in any way
        raise Refusal("This game cannot be read. `catbox history` has its result.") from None
    details.pop("pages", None)
    title = f"Game {summary_line(summarise(game)).lstrip()}"
    click.echo(as_json_text(details) if as_json else "\n".join((title, *story)))


@click.command("replay")
@click.argument("game", type=int, required=False)
@click.option("--throw", type=int, metavar="N", help="Only this throw, with its photo finish.")
@click.option("--step", is_flag=True, help="Wait for Enter between throws.")
@click.option(
    "--speed",
    type=float,
    metavar="X",
    help="1 is real speed, 0.1 slow motion, 0 at once. Unless set, 1 for a whole game on a screen.",
)
@options.path("--svg", help="Draw that throw, or else the closest.")
@options.path("--config", help="Judge again with these settings.")
@options.as_json
@options.data
def replay_command(
    game: int | None,
    throw: int | None,
    step: bool,
    speed: float | None,
    svg: Path | None,
    config: Path | None,
    as_json: bool,
    data: Path | None,
) -> None:
    """Watch a game again: the latest of Kitty Cat, unless GAME gives a number."""
    if speed is None:
        speed = float(sys.stdout.isatty() and not step and throw is None)
    if not (speed == 0 or speed >= 0.01):
        raise Refusal(f"The speed cannot be {speed}. Use 0.01 or more, or 0 for all at once.")
    if config and (step or svg or throw is not None):
        raise Refusal("--config judges the whole game. Leave out --throw, --step and --svg.")
    with reading(data) as db:
        stored = store.find(db, game, KITTY)
        if stored.heading.game != KITTY and not (config or svg or throw is not None):
            _show_another_kind(stored, store.saved(db, stored), as_json)
            return
        played = announced(kitty_game(db, game)[1])
    played = played if as_json else played.with_nicknames()
    score = played.score
    if throw is not None and not 1 <= throw <= len(score.throws):
        had = counted(len(score.throws), "throw")
        raise Refusal(f"There is no throw {throw}: game {stored.number} had {had}.")

    if config:
        again = rejudge(played, what_if(played.setup, config))
        click.echo(as_json_text(again) if as_json else "\n".join(rejudged_lines(again)))
        return
    if svg:
        drawn = score.throws[throw - 1] if throw else _closest(score)
        write_whole(svg, [photo_svg(drawn)], ".svg")
        click.echo(f"Drew throw {drawn.number} of game {stored.number} in {svg}.", err=True)
    if as_json:
        click.echo(as_json_text(score.throws[throw - 1] if throw else score))
    if svg or as_json:
        return
    click.echo(f"Game {summary_line(summarise(stored)).lstrip()}")
    width = shutil.get_terminal_size().columns
    for number in [throw] if throw else range(1, len(score.throws) + 1):
        if not throw and number > 1 and not _between(speed, step):
            return
        click.echo()
        _play(beats(played, number, photo=step or bool(throw), width=width), speed)
    if not throw:
        click.echo("\n".join(("", standing_line(score), *score.notices)))
