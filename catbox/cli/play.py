"""`catbox play`: referee Kitty Cat on a mat, or on simulated pins."""

import sys
from pathlib import Path

import click

from catbox.box.assembly import Plan, Rig, assemble
from catbox.box.running import addresses, run
from catbox.cli import options
from catbox.core.mat import SEATS
from catbox.core.refusal import Refusal
from catbox.settings.reading import load_settings, with_listen
from catbox.sim.hands import Hands
from catbox.terminal import keyboard
from catbox.terminal.keys import listening
from catbox.terminal.log import Log


@click.command("play")
@click.option("--sim", is_flag=True, help="Use simulated pins, played by keyboard or browser.")
@click.option("--bots", is_flag=True, help="Fill every seat with a simulated player.")
@options.seed
@options.fast
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="FILE", help="Write the game as a trace."
)
@options.web
@options.port
@options.listen
@click.option("--open", "browse", is_flag=True, help="Serve the pages and open them in a browser.")
@options.config
@options.data
def command(
    *,
    sim: bool,
    bots: bool,
    seed: int | None,
    fast: bool,
    record: Path | None,
    web: bool,
    port: int | None,
    listen: str | None,
    browse: bool,
    config: Path | None,
    data: Path | None,
) -> None:
    """Play What's the time Kitty Cat?"""
    web = web or browse or port is not None or listen is not None
    if fast and web:
        raise Refusal("--fast is over before a page could load. Leave out --fast or --web.")
    bots = bots or fast  # nobody else can keep up with the virtual clock
    settings = with_listen(load_settings(config), listen)
    plan = Plan(
        pins="simulated" if sim or bots else "real",
        bots=SEATS if bots else (),
        seed=seed,
        fast=fast,
        data=data,
        record=record,
        web=web,
        port=port,
    )
    with assemble(settings, plan) as rig:
        _add_terminal(rig)
        if fast:
            run(rig)
            return
        if browse and rig.web:
            _browse(rig.web.url)
        keys = keyboard.Keyboard(rig.box, Hands(rig.pins) if rig.pins else None)
        rig.box.add_output(keys, inline=True)
        with listening(keys.typed):
            run(rig)


def _add_terminal(rig: Rig) -> None:
    if rig.plan.fast or not sys.stdout.isatty():
        log = Log(rig.box.stop) if rig.plan.bots else Log()  # people play on with no reader
        for line in addresses(rig):
            log.write(line)
        rig.box.add_output(log)
        return
    from catbox.terminal.live import LiveScreen

    footer = [keyboard.SIM_HELP] if rig.pins else []
    if rig.settings.game.caller == "cat":
        footer.append(keyboard.PICK_HELP)
    rig.box.add_output(LiveScreen([*footer, keyboard.HELP, *addresses(rig)]))


def _browse(url: str) -> None:
    """Only where there is a desktop: a text browser would take over the terminal."""
    import os
    import threading
    import webbrowser

    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
