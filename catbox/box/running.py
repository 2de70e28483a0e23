"""Runs a rig as the whole of a process: signals and systemd."""

import gc
import signal

from catbox.box.assembly import Rig
from catbox.hardware import service


def run(rig: Rig) -> None:
    box = rig.box
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: box.stop())
    box.on_shut_down = service.power_off
    box.host(rig.plan.game)
    if not rig.plan.fast:
        watchdog = service.Watchdog()
        box.add_output(watchdog, inline=True)  # so that a hung referee stops the pings
        box.call(watchdog.ready)
    gc.freeze()  # what has been built so far is here to stay, so no verdict waits on a search of it
    box.run()


def addresses(rig: Rig) -> list[str]:
    """For the terminal alone: a cue would carry the control code to everyone who is watching."""
    web = rig.web
    lines = [f"Play or watch at {web.url}"] if web else []
    if web and web.public_url:
        lines.append(f"Phones join at {web.public_url} and the code for control is {web.code}")
    return lines
