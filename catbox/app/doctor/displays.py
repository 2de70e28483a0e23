"""Which score displays are plugged in. No port is ever opened: it may be a 3D printer."""

from collections.abc import Iterator, Sequence
from os.path import realpath

from msgspec.structs import replace

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.devices.displays.finding import find
from catbox.devices.displays.kinds import Model
from catbox.devices.displays.settings import DisplaySettings

DISPLAYS = Check("displays")
_PORT_GRABBERS = {"ModemManager": "modemmanager", "brltty": "brltty"}  # and their packages


def plugged_in(system: System, settings: Sequence[DisplaySettings]) -> dict[str, Model]:
    return find(
        [replace(given, port=given.port and str(system.path(given.port))) for given in settings],
        [port._replace(path=str(system.path(port.path))) for port in system.usb_ports],
    )


def check_displays(system: System, settings: Sequence[DisplaySettings]) -> Iterator[Finding]:
    found = plugged_in(system, settings)
    wanted = [given for given in settings if given.kind != "off"]
    for path, model in found.items():
        yield DISPLAYS.ok(f"{path} is a display: {model.kind}, {model.columns}x{model.rows}.")
    for given in wanted:
        if given.port and not system.exists(given.port):
            yield DISPLAYS.warn(
                f"There is nothing at {given.port}.",
                "Plug the display in, or copy its `port` from `ls /dev/serial/by-id/*`.",
            )
        elif given.kind not in {model.kind for model in found.values()}:
            yield DISPLAYS.warn(
                f"No {given.kind} display is recognised.",
                "Plug it in, or give it a `port` from `ls /dev/serial/by-id/*`.",
            )
    yield from _strangers(system, settings, found)
    if not found and not wanted:
        yield DISPLAYS.note("No score display is plugged in. The box plays without one.")
        return
    for program in sorted(system.programs & _PORT_GRABBERS.keys()):
        yield DISPLAYS.warn(
            f"{program} is running, and may take a display's port or write on its screen.",
            f"Unless somebody needs it, run `sudo apt remove {_PORT_GRABBERS[program]}`.",
        )


def _strangers(
    system: System, settings: Sequence[DisplaySettings], found: dict[str, Model]
) -> Iterator[Finding]:
    known = {*found, *(realpath(system.path(given.port)) for given in settings if given.port)}
    for port in system.usb_ports:
        if realpath(system.path(port.path)) not in known:
            yield DISPLAYS.note(
                f"{port.path} ({port.usb_id}, {port.product!r}) is unknown, so it is left alone.",
                "If it is a display, give its `kind` and `port` under [[displays]].",
            )
