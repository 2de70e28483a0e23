"""`catbox party`: heats, a final and certificates for up to 200 children."""

import re
import sys
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec import json
from msgspec.structs import replace

from catbox.app.assembly import Rig, assemble, run
from catbox.app.cli import options
from catbox.app.cli.hosting import Hosting, add_log
from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import SEATS
from catbox.games.kitty.party import commands
from catbox.games.kitty.party.awards import results_csv
from catbox.games.kitty.party.class_list import LARGEST, Entry, entries_in, entries_in_file
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.output import party_of
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.speech import forecast
from catbox.games.kitty.party.storage import host_file, mat_file
from catbox.games.kitty.party.view import PartyView
from catbox.journal.database import data_folder, explained
from catbox.journal.forget import forget_guests
from catbox.runtime.locks import lock_folder
from catbox.settings.model import Settings

T = TypeVar("T")


@click.command("party")
@click.argument("names", nargs=-1, metavar="[FILE | NAME...]")
@click.option(
    "--minutes",
    type=click.IntRange(1, commands.MOST_MINUTES),
    metavar="N",
    help="The time that you have; unless set, 45.",
)
@click.option(
    "--seats", type=click.IntRange(2, 7), metavar="N", help="The most in a heat; unless set, 7."
)
@click.option("--broker", metavar="HOST[:PORT]", help="Meet other mats at this MQTT broker.")
@click.option("--no-mat", is_flag=True, help="Only host: every heat goes to another box.")
@click.option("--check", is_flag=True, help="Print the names and the plan, and stop.")
@click.option("--results", is_flag=True, help="Print the results as CSV, and stop.")
@click.option("--forget", is_flag=True, help="Remove the party and every guest's name, and stop.")
@click.option("--sim", is_flag=True, help="Use simulated pins, played in a browser.")
@click.option("--bots", is_flag=True, help="Let bots play every child's part.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The pages' port.")
@click.option(
    "--listen", metavar="ADDRESS", help="Where the pages listen; 0.0.0.0 lets phones join."
)
@options.language
@options.config
@options.data
@options.verbose
def party_command(
    *,
    names: tuple[str, ...],
    minutes: int | None,
    seats: int | None,
    broker: str | None,
    no_mat: bool,
    check: bool,
    results: bool,
    forget: bool,
    sim: bool,
    **given: Any,
) -> None:
    """Hold a party of heats and a final, or carry on with one.

    FILE is a class list, and - reads pasted names. With neither, type them on the page.
    """
    if check + results + forget > 1 or (names and (results or forget)):
        raise Refusal("--check, --results and --forget each go alone, and only --check with names.")
    hosting, plan = Hosting(web=True, seed=None, fast=False, **given), commands.Plan(minutes, seats)
    if check:
        _check(_entries(names), plan)
    elif results:
        _print_results(data_folder(hosting.data))
    elif forget:
        _forget(data_folder(hosting.data))
    else:
        entries, settings = _entries(names), _with_broker(hosting.settings(), broker)
        if no_mat and not (settings.mqtt.broker and settings.mqtt.party):
            raise Refusal("With --no-mat the heats need other boxes. Add --broker.")
        pins = "none" if no_mat else "simulated" if sim or hosting.bots else "real"
        table = hosting.plan(pins=pins, bots=SEATS * hosting.bots, heats_only=hosting.bots)
        with assemble(settings, table) as rig:
            _begin(rig, entries, plan)
            run(rig)


def _entries(names: tuple[str, ...]) -> list[Entry]:
    if not names:
        return []
    if names == ("-",):
        return entries_in_file(sys.stdin.buffer.read(LARGEST + 1), "What was pasted")
    files = [name for name in names if re.search(r"/|\.[a-z]{3,7}\Z", name, re.IGNORECASE)]
    if len(names) > 1 and files:
        raise Refusal(f"{quoted(files[0])} looks like a file. Give one file, or else names.")
    if len(names) > 1:
        return entries_in("\n".join(name.strip(", ") for name in names))
    try:
        with Path(names[0]).open("rb") as file:
            return entries_in_file(file.read(LARGEST + 1), names[0])
    except OSError as error:
        if files:
            raise Refusal(f"{files[0]} cannot be read: {error.strerror}. Check the name.") from None
    return entries_in(names[0])


def _with_broker(settings: Settings, address: str | None) -> Settings:
    if address is None:
        return settings
    found = re.fullmatch(r"([^:]+):([1-9]\d{0,4})", address)
    host, port = (found[1], int(found[2])) if found else (address, None)
    mqtt = settings.mqtt
    try:
        if port and port > 65535:
            raise ValueError
        # What the file says of another broker, such as its password, is not for this one.
        mqtt = mqtt if mqtt.broker in (None, host) else type(mqtt)()
        return replace(
            settings, mqtt=replace(mqtt, broker=host, port=port or mqtt.port, party=True)
        )
    except ValueError:
        raise Refusal(f"--broker cannot be {quoted(address)}. Try catbox.local:1884.") from None


def _check(entries: list[Entry], plan: commands.Plan) -> None:
    if not entries:
        raise Refusal("--check needs a class list or some names.")
    host = Host(Party("check"))
    host.add(entries)
    host.obey(plan)
    for child in host.party.children.values():
        click.echo(child.name + (f" ({child.full_name})" if child.full_name != child.name else ""))
    click.echo(f"{len(entries)} on one mat: {forecast(host.schedule())}")


def _warn(text: str) -> None:
    click.echo(text, err=True)


def _print_results(folder: Path) -> None:
    with explained(folder):
        party = host_file(folder, _warn).state.party
    if not party:
        raise Refusal(f"There is no party in {folder}. Run this on the host's box.")
    sys.stdout.buffer.write(results_csv(party).encode())


def _forget(folder: Path) -> None:
    if not folder.exists():
        raise Refusal(f"There is no party in {folder}. Check --data.")
    with explained(folder), lock_folder(folder, 'Stop it, or press "Forget the guests" at /party.'):
        for file in (host_file(folder, _warn), mat_file(folder, _warn)):
            file.state.forget()
            file.discard_damaged()
            if not file.save():
                raise Refusal("Nothing more was forgotten. Mend the disk, and try again.")
    copies = forget_guests(folder)
    click.echo("Forgot the guests. Other mats do so when they next meet this box.")
    for copy in copies:
        click.echo(f"{copy}, which was set aside earlier, may still hold their names.")


def _begin(rig: Rig, entries: list[Entry], plan: commands.Plan) -> None:
    """With one mat and a list, there is nothing to wait for."""
    party, box, mqtt = party_of(rig), rig.box, rig.settings.mqtt
    assert party and rig.web

    def answer(reply: Future[T]) -> T:
        reply.add_done_callback(lambda _: box.clock.wake())
        box.run(until=reply.done)
        return reply.result()

    if entries:
        answer(party.add(entries))
    if plan != commands.Plan():
        answer(party.obey(plan))
    if entries and not (mqtt.broker and mqtt.party):
        answer(party.obey(commands.Start()))
    if (view := json.decode(party.shown.view, type=PartyView | None)) and view.phase != "over":
        names = ", ".join(row.name for row in view.standings)
        click.echo(f"At the party: {names or 'nobody yet'}.")
    home = rig.web.public_url or rig.web.url
    click.echo(f"Run the party at {home}party/ and put {home}party/tv on the TV.")
    add_log(rig)
