"""`catbox play`: referee Kitty Cat on a mat, or on simulated pins."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from catbox.app.appliance import telling_of_failure
from catbox.app.assembly import Rig, addresses, assemble, run
from catbox.app.cli import options
from catbox.app.cli.hosting import Hosting, add_log, hosting_options
from catbox.core.language import _
from catbox.devices.keyboard import listening
from catbox.devices.pins.simulated import Hands
from catbox.games.kitty import terminal
from catbox.games.kitty.cli.table import TableOptions, table_options


@click.command("play")
@click.option("--sim", is_flag=True, help="Use simulated pins, played by keyboard or browser.")
@options.path("--record", help="Write the game as a trace.")
@click.option("--open", "browse", is_flag=True, help="Serve the pages and open them in a browser.")
@table_options
@hosting_options
def play_command(*, sim: bool, record: Path | None, browse: bool, web: bool, **given: Any) -> None:
    """Play What's the time Kitty Cat?"""
    table = TableOptions(**{field: given.pop(field) for field in TableOptions.__struct_fields__})
    hosting = Hosting(web=web or browse, **given)
    with telling_of_failure(hosting.config), ExitStack() as held:
        plan = hosting.plan(
            resumes=table == TableOptions() and not record,
            pins="simulated" if sim or hosting.bots or table.bot else "real",
            bots=table.seats() if hosting.bots else (),
            speeds=table.speeds(),
            lesson=table.lesson,
            give=partial(table.give, bots=hosting.bots),
        )
        rig = held.enter_context(assemble(hosting.settings(), plan))
        if record:
            _add_recorder(rig, record)
        _add_terminal(rig)
        if plan.fast:
            run(rig)
            return
        if browse and rig.web:
            _browse(rig.web.url)
        keys = terminal.Keyboard(rig.box, Hands(rig.pins) if rig.pins else None)
        rig.box.add_output(keys, inline=True)
        with listening(keys.typed):
            run(rig)


def _add_recorder(rig: Rig, path: Path) -> None:
    from catbox.games.kitty.history.trace.recorder import Recorder

    recorder = Recorder(path)
    rig.box.add_output(recorder)
    rig.on_offer = partial(setattr, recorder, "resumable")


def _add_terminal(rig: Rig) -> None:
    if rig.plan.fast or not sys.stdout.isatty():
        add_log(rig)
        return
    from catbox.games.kitty.live_screen import LiveScreen

    keys = [terminal.SIM_HELP] if rig.pins else []
    if rig.settings.game.caller == "cat":
        keys.append(terminal.PICK_HELP)
    rig.box.add_output(LiveScreen(lambda: [*map(_, keys), _(terminal.HELP), *addresses(rig)]))


def _browse(url: str) -> None:
    """Only where there is a desktop: a text browser would take over the terminal."""
    import os
    import threading
    import webbrowser

    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
