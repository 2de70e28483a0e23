"""The doctor's checks of the mat: each sensor and button is read for a second."""

from collections import Counter
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, BUTTONS, COLOURS, OUTER
from catbox.core.time import SECOND
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import Pins, Wire
from catbox.games.kitty.setup.probe import Probe, real_probe
from catbox.runtime.locks import InUse
from catbox.settings.model import Settings

SENSORS, LOOK = Check("sensors"), Check("look")
CHATTER = 6  # edges in the second
_ALWAYS_DRIVEN = ("light", "infrared")  # a switch or a Hall sensor lets go of its pin


def check_mat(system: System, settings: Settings) -> Iterator[Finding]:
    if not system.is_pi and settings.pins == Pins():
        yield SENSORS.note("There is no Pi header here to read them from.")
        return
    try:
        with real_probe(settings.pins) as probe:
            yield from _check_sensors(probe, settings)
    except InUse:
        how = "Watch them on its build page"
        if system.is_serving:
            how += ", or run `sudo systemctl stop catbox`, then this, then start it again."
        else:
            how += ", or end it and run this again."
        yield SENSORS.note("A running catbox holds the pins, so they were not read.", how)
    wires = settings.wires()
    if single := [name for name in COLOURS if name in wires and OUTER[name] not in wires]:
        yield LOOK.note(
            f"No outer sensor is read for {', '.join(single)}, so the race alone decides there.",
            "If they have one, run `catbox setup`.",
        )


def _check_sensors(probe: Probe, settings: Settings) -> Iterator[Finding]:
    wires = settings.wires()
    try:
        probe.watch({wire.pin: wire.pull for wire in wires.values()})
        edges = Counter(change.pin for change in probe.listen(SECOND))
        high = dict(probe.high)
        loose = _loose(probe, settings)
    except Refusal as refusal:
        yield SENSORS.fail(
            str(refusal), "Mend any failure above first. `gpioinfo` shows who holds each pin."
        )
        return
    finally:
        probe.close()
    for name, wire in wires.items():
        on = high[wire.pin] != wire.active_low
        yield _finding(name, wire, on, edges[wire.pin], wire.pin in loose)


def _loose(probe: Probe, settings: Settings) -> set[int]:
    """The pins of sensor boards that follow the Pi's own weak pull, so have nothing on them."""
    pins = [
        wire.pin
        for name, wire in settings.wires().items()
        if name in settings.inputs and settings.inputs[name].sensor in _ALWAYS_DRIVEN
    ]
    if not pins:
        return set()
    probe.watch(dict.fromkeys(pins, "up"))
    rose = {pin for pin in pins if probe.high[pin]}
    probe.watch(dict.fromkeys(pins, "down"))
    return {pin for pin in rose if not probe.high[pin]}


def _finding(name: str, wire: Wire, on: bool, edges: int, loose: bool) -> Finding:
    check, where = Check(name), pin_name(wire.pin)
    relearn = f"run `catbox setup {name}`"
    if edges >= CHATTER:
        return check.fail(
            f"{where} changed {edges} times in a second.",
            "If nobody touched it, tighten its wires. Turn a sensor board's dial a little.",
        )
    if loose:
        return check.fail(
            f"Nothing drives {where}, though its sensor board should.",
            "Check the board's three wires: VCC to 3.3V, GND to ground and DO to this pin.",
        )
    if name in BUTTONS:
        if on:
            return check.warn(f"{where} reads pressed.", f"If it is not pressed, {relearn}.")
        return check.ok(f"{where} reads not pressed.")
    if name == BOWL:
        if on:
            return check.warn(
                f"{where} reads down, and a throw cannot start until it is up.",
                f"Lift the bowl. If it is up, look for tapes A and B that touch, or {relearn}.",
            )
        return check.ok(f"{where} reads up.")
    if on or name in OUTER.values():
        return check.ok(f"{where} reads {'a' if on else 'no'} mouse.")
    return check.note(
        f"{where} reads no mouse.", f"If the mouse is there, check its wires and {relearn}."
    )
