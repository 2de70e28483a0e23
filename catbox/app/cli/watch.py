"""`catbox watch`: print what happens at a running box."""

from contextlib import closing, suppress

import click
from msgspec import json

from catbox.app.cli import options

_HEAD = ("type", "run", "seq", "game", "game_id")


@click.command("watch")
@click.argument("url", required=False)
@click.option("--from-start", is_flag=True, help="Begin with what has happened so far.")
@options.as_json
def watch_command(*, url: str | None, from_start: bool, as_json: bool) -> None:
    """Print the events of the box at URL, or on this machine."""
    from catbox.app.watching import HERE, watch

    with suppress(KeyboardInterrupt), closing(watch(url or HERE, from_start=from_start)) as events:
        for event in events:
            if as_json:
                click.echo(json.encode(event))
            else:
                fields = [f"{k}={_brief(v)}" for k, v in event.items() if k not in _HEAD]
                click.echo(" ".join([f"{event['seq']:4}", event["type"], *fields]))


def _brief(value: object) -> str:
    """Verdicts are long, and their sentences say it all."""
    if isinstance(value, list):
        value = [each.get("sentence", each) if isinstance(each, dict) else each for each in value]
    return json.encode(value).decode()
