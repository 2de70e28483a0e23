"""Checks of the score displays. No port is ever opened, since it may be a 3D printer."""

from collections.abc import Iterator, Sequence
from os.path import realpath

from msgspec.structs import replace

from catbox.app.doctor.findings import CHECK_PLUG, RUN, Check, Finding
from catbox.app.doctor.system import System
from catbox.core.language import N_
from catbox.devices.displays.finding import Model, find
from catbox.devices.displays.settings import DisplaySettings

DISPLAYS = Check("displays")
_PORT_GRABBERS = {"ModemManager", "brltty"}


def plugged_in(system: System, settings: Sequence[DisplaySettings]) -> dict[str, Model]:
    return find(
        [replace(given, port=given.port and str(system.path(given.port))) for given in settings],
        [port._replace(path=str(system.path(port.path))) for port in system.usb_ports],
    )


def check_displays(system: System, settings: Sequence[DisplaySettings]) -> Iterator[Finding]:
    found = plugged_in(system, settings)
    wanted = [given for given in settings if given.kind != "off"]
    for path, model in found.items():
        size = f"{model.kind}, {model.columns}x{model.rows}"
        yield DISPLAYS.ok(f"{{port}} is a display: {size}.", port=path)
    for given in wanted:
        unplugged = given.port and not system.exists(given.port)
        if unplugged or given.kind not in {model.kind for model in found.values()}:
            missing = N_("The display {display} is not there.")
            yield DISPLAYS.warn(missing, CHECK_PLUG, display=given.port or given.kind)
    known = {*found, *(realpath(system.path(given.port)) for given in settings if given.port)}
    for port in system.usb_ports:
        if realpath(system.path(port.path)) not in known:
            yield DISPLAYS.note(
                "{port} is unknown, so it is left alone. A display needs a [[displays]] section.",
                port=f"{port.path} ({port.usb_id}, {port.product!r})",
            )
    if not found and not wanted:
        yield DISPLAYS.note("No score display is plugged in. The box plays without one.")
        return
    running = {system.read(name) for name in system.find("/proc/[0-9]*/comm")}
    for program in sorted(running & _PORT_GRABBERS):
        grabs = N_("{program} may take the display's port.")
        yield DISPLAYS.warn(
            grabs, RUN, program=program, command=f"sudo apt remove {program.lower()}"
        )
