"""`catbox watch`: print what happens at a running box."""

from contextlib import closing, suppress
from pathlib import Path

import click
from msgspec import json

from catbox.app.cli import options

_HEAD = ("type", "run", "seq", "game", "game_id")


@click.command("watch")
@click.argument("url", required=False)
@click.option("--from-start", is_flag=True, help="Begin with what has happened so far.")
@click.option("--key", envvar="CATBOX_KEY", help="From the box's Devices page.")
@options.data
@options.as_json
def watch_command(
    *, url: str | None, key: str | None, data: Path | None, from_start: bool, as_json: bool
) -> None:
    """Print the events of the box at URL, or on this machine."""
    from catbox.app.watching import HERE, watch
    from catbox.journal.database import data_folder
    from catbox.web.access import own_key

    if not (url or key):
        key = own_key(data_folder(data))
    events = watch(url or HERE, key=key, from_start=from_start)
    with suppress(KeyboardInterrupt), closing(events):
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
