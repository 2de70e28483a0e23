"""`catbox party`: heats, a final and certificates for up to 200 children."""

import re
import socket
import sys
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from catbox.app.assembly import Rig, assemble, run
from catbox.app.cli import options
from catbox.app.cli.hosting import Hosting, add_log
from catbox.core.errors import Refusal, quoted
from catbox.core.family import Person
from catbox.core.inputs import SEATS
from catbox.core.language import in_english
from catbox.devices.mqtt.settings import plain_secret
from catbox.games.kitty.party import commands, tables
from catbox.games.kitty.party.awards import results_csv
from catbox.games.kitty.party.class_list import COLUMNS
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.output import party_of
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.storage import Store
from catbox.games.kitty.party.view import ListView, lists_of
from catbox.journal.database import data_folder, reading
from catbox.journal.folder import bring_up_to_date
from catbox.journal.items import JournalItems
from catbox.journal.store import family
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
@click.option("--secret", metavar="SECRET", help="Join the party whose host shows this secret.")
@click.option("--no-mat", is_flag=True, help="Only host: every heat goes to another box.")
@click.option("--check", is_flag=True, help="Print how the list is read and the plan, and stop.")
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
    secret: str | None,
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
        _check(_table(names), plan)
    elif results:
        _print_results(data_folder(hosting.data))
    elif forget:
        _forget(data_folder(hosting.data))
    else:
        listed, settings = (
            _table(names),
            _with_secret(_with_broker(hosting.settings(), broker), secret),
        )
        if no_mat and not settings.mqtt.shares_parties:
            raise Refusal("With --no-mat the heats need other boxes. Add --broker.")
        pins = "none" if no_mat else "simulated" if sim or hosting.bots else "real"
        table = hosting.plan(pins=pins, bots=SEATS * hosting.bots, heats_only=hosting.bots)
        with assemble(settings, table) as rig:
            _begin(rig, listed, plan)
            run(rig)


def _table(names: tuple[str, ...]) -> tables.Table | None:
    if not names:
        return None
    if names == ("-",):
        pasted = sys.stdin.buffer.read(tables.LARGEST_WORKBOOK + 1)
        return tables.from_file(pasted, "What was pasted")
    files = [name for name in names if re.search(r"/|\.[a-z]{3,7}\Z", name, re.IGNORECASE)]
    if len(names) > 1 and files:
        raise Refusal(f"{quoted(files[0])} looks like a file. Give one file, or else names.")
    if len(names) > 1:
        return tables.from_cells(enumerate(([name.strip(", ")] for name in names), 1))
    try:
        with Path(names[0]).open("rb") as file:
            return tables.from_file(file.read(tables.LARGEST_WORKBOOK + 1), names[0])
    except OSError as error:
        if files:
            raise Refusal(f"{files[0]} cannot be read: {error.strerror}. Check the name.") from None
    return tables.from_text(names[0])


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


def _with_secret(settings: Settings, secret: str | None) -> Settings:
    if secret is None:
        return settings
    if not (settings.mqtt.broker and plain_secret(secret)):
        raise Refusal("--secret needs --broker, and the 16 letters and digits that the host shows.")
    return replace(settings, mqtt=replace(settings.mqtt, party_secret=secret))


def _check(table: tables.Table | None, plan: commands.Plan) -> None:
    if not table:
        raise Refusal("--check needs a class list or some names.")
    host = Host(Party("check"))
    host.add(table)
    host.obey(plan)
    _print_list(lists_of(host.party)[0])
    (rounds, _throws, minutes), children = host.schedule(), len(host.party.children)
    heats = f"{rounds} heat{'s' * (rounds != 1)} each and a final, in about {minutes} minutes"
    click.echo(f"{children} on one mat: {heats}." if children > 1 else "A party needs two names.")


def _print_list(read: ListView) -> None:
    """Print a list as it was read. Unused columns get one line, since there may be dozens."""
    from rich.console import Console
    from rich.table import Table

    used = [place for place, column in enumerate(read.columns) if column]
    heads = [f"Column {place + 1}: {COLUMNS[read.columns[place]]}" for place in used]
    table = Table("Line", *heads, "Spoken", "Printed", "Left out", box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in read.rows:
        cells = ["".join(row.cells[place : place + 1]) for place in used]
        names = ("", "") if row.left_out else (row.spoken, row.printed)
        table.add_row(str(row.line), *cells, *names, row.left_out)
    width = None if sys.stdout.isatty() else 300
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    with console.capture() as drawn:  # for click, which copes with a terminal that is set to ASCII
        console.print(table)
    click.echo(drawn.get(), nl=False)
    widest = max((row.cells for row in read.rows), key=len)
    if unused := [f"{n + 1} ({quoted(cell)})" for n, cell in enumerate(widest) if n not in used]:
        click.echo(f"Columns not used: {', '.join(unused)}.")
    click.echo("".join(f"{note}\n" for note in read.notes), nl=False)


def _print_results(folder: Path) -> None:
    bring_up_to_date(folder)
    if not (party := Store(JournalItems(folder)).state.party):
        raise Refusal(f"There is no party in {folder}. Run this on the host's box.")
    sys.stdout.buffer.write(results_csv(party).encode())


def _forget(folder: Path) -> None:
    """Forget the party. A running box hears that its guests have gone, and drops it too."""
    from catbox.app.forgetting import forget

    if not folder.exists():
        raise Refusal(f"There is no party in {folder}. Check --data.")
    bring_up_to_date(folder)
    store = Store(JournalItems(folder))
    store.state.drop_party()
    store.save()
    with reading(folder) as db:
        guests = {each.id for each in family(db).having("guest")}
    guests |= store.state.unwiped | store.state.mat.guests.keys()
    forget(folder, [Person("", each, "guest") for each in guests])
    click.echo("Forgot the guests. Other mats do so when they next meet this box.")


def _begin(rig: Rig, table: tables.Table | None, plan: commands.Plan) -> None:
    """Give the party its list and plan, and start it unless other mats are to join."""
    party, box, mqtt = party_of(rig), rig.box, rig.settings.mqtt
    assert party and rig.web

    def answer(reply: Future[T]) -> T:
        reply.add_done_callback(lambda _: box.clock.wake())
        box.run(until=reply.done)
        return reply.result()

    if table:
        rows = {row.id for row in answer(party.add(table))}
        for read in answer(party.read(in_english()(lists_of))):
            if read.rows[0].id in rows:
                _print_list(read)
    if plan != commands.Plan():
        answer(party.obey(plan))
    if table and not mqtt.shares_parties:
        answer(party.obey(commands.Start()))
    home = rig.web.public_url or rig.web.url
    click.echo(f"Run the party at {home}party/ and put {home}party/tv on the TV.")
    if mqtt.shares_parties and not mqtt.party_secret:
        host, port = mqtt.address
        host = f"{socket.gethostname().partition('.')[0]}.local" if host == "localhost" else host
        secret = answer(party.send(lambda runner: runner.secret))
        click.echo(
            f"On every other mat, run: catbox party --broker {host}:{port} --secret {secret}"
        )
    add_log(rig)
