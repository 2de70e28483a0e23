"""`catbox family`: the people whom the box knows."""

from pathlib import Path
from typing import Any, get_args

import click
from msgspec import json
from msgspec.structs import replace

from catbox.app.cli import options
from catbox.app.control_socket import Request, send
from catbox.core.errors import Refusal, quoted
from catbox.core.family import NO_HEAD_STARTS, Add, FamilyChange, Outer, Person, Remove, Rename
from catbox.core.memory import Memory
from catbox.journal.database import data_folder, recall
from catbox.journal.folder import editing
from catbox.journal.store import put_memory
from catbox.runtime.locks import InUse
from catbox.settings.reading import filed_table, settings_from
from catbox.settings.remembered import after_edits


@click.command("family")
@click.argument("name", required=False)
@click.option("--say", metavar="SOUND", help="The name spelt as it sounds.")
@click.option("--little/--big", default=None, help="A little one gets a handicap.")
@click.option("--learns/--no-learns", default=None, help="Whether the box adjusts that handicap.")
@click.option(
    "--lag", "lag_ms", type=click.IntRange(0, 1000), metavar="MS", help="How long the others wait."
)
@click.option("--bonus", type=click.IntRange(0, 1000), metavar="N", help="Their extra points.")
@click.option("--head-start", hidden=True)
@click.option(
    "--outer", type=click.Choice(get_args(Outer)), help="When they see their outer cards."
)
@click.option("--hints/--no-hints", default=None, help="Hints in the card game.")
@click.option("--adds-up/--no-adds-up", default=None, help="They add up the hands of cards.")
@click.option("--rename", metavar="NEW", help="Change the name, here and in the records.")
@click.option("--remove", is_flag=True, help="Take them off the list. Their games stay.")
@options.as_json
@options.config
@options.data
def family_command(
    *,
    name: str | None,
    rename: str | None,
    remove: bool,
    head_start: str | None,
    as_json: bool,
    config: Path | None,
    data: Path | None,
    **details: Any,
) -> None:
    """List the family, or add or change NAME."""
    if head_start is not None:
        raise Refusal(NO_HEAD_STARTS, cure="`catbox family NAME --little`")
    table = filed_table(config)
    settings = settings_from(table or {})

    def with_file(memory: Memory) -> Memory:
        return after_edits(memory, settings, table)

    def make(change: FamilyChange) -> None:
        try:
            with editing(data) as folder:
                memory = with_file(folder.memory())
                changed = replace(memory, family=memory.family.after(change))
                folder.write(lambda db: put_memory(db, changed))
        except InUse:
            if send(data_folder(data), Request(change)).result != "saved":
                click.echo("The running box has the change, but could not save it.", err=True)

    asked = [any(value is not None for value in details.values()), rename is not None, remove]
    if name is None and any(asked):
        raise Refusal("Say whom to change, as in `catbox family Tom --little`.")
    if sum(asked) > 1:
        raise Refusal("--rename and --remove each go alone. Make one change at a time.")
    if name is not None and remove:
        if not with_file(recall(data)).family.get(name):
            raise Refusal(f"Nobody is called {quoted(name)}. `catbox family` lists everyone.")
        make(Remove(name))
    elif name is not None:
        make(Add(name, **details) if rename is None else Rename(name, rename))
    family = with_file(recall(data)).family
    if as_json:
        click.echo(json.encode({"people": family.people}))
    else:
        nobody = "Nobody yet. Add someone with `catbox family NAME`."
        click.echo("\n".join(map(described, family.people)) or nobody)


def described(person: Person) -> str:
    handicap = f"the others wait {person.lag_ms:g} ms, bonus {person.bonus}"
    notes = {
        f'said "{person.say}"': person.say,
        f"little ({handicap}, {'learning' if person.learns else 'fixed'})": person.little,
        f"outer cards {person.outer.replace('_', ' ')}": person.outer != "once",
        "hints": person.hints,
        "adds up": person.adds_up,
    }
    held = ", ".join(note for note, holds in notes.items() if holds)
    return f"{person.name}: {held}" if held else person.name
