"""The doctor's checks of the mat. With no box running, each input is read for a second."""

from collections import Counter
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, BUTTONS, COLOURS, OUTER
from catbox.core.language import N_, _, series
from catbox.core.lines import SEAT_NAMES, seat_name
from catbox.core.time import SECOND
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import Pins, Wire
from catbox.games.kitty.play.view import View
from catbox.games.kitty.setup.probe import Probe, real_probe
from catbox.runtime.locks import InUse
from catbox.runtime.loop import Box
from catbox.settings.model import Settings

PAGE = "/build#sensors"
SENSORS, LOOK = Check("sensors"), Check("look", page=PAGE)
CHATTER = 6  # edges in the second
_ALWAYS_DRIVEN = ("light", "infrared")  # a switch or a Hall sensor lets go of its pin
_TITLES = {
    **SEAT_NAMES,
    BOWL: N_("Bowl"),
    "start": N_("Start button"),
    "undo": N_("Undo button"),
    "pick": N_("Pick button"),
}
_MEND = N_("Check its wires. The page “Build the mat” can learn it again, or stop using it.")
_FAULTS = {
    "chatter": N_("It keeps changing by itself, on {pin}."),
    "lost": N_("It loses changes, on {pin}."),
    "stuck": N_("It is stuck, on {pin}."),
    "loose": N_("Nothing is connected to {pin}."),
}


def check_mat(system: System, settings: Settings) -> Iterator[Finding]:
    has_header = system.is_pi or settings.pins != Pins()
    if not (system.rig.plan.pins == "real" if system.rig else has_header):
        yield SENSORS.note("There are no real pins to read them from.")
        return
    if system.rig:
        yield from _ask_the_box(system.rig.box, settings)
    else:
        try:
            with real_probe(settings.pins) as probe:
                yield from _check_sensors(probe, settings)
        except InUse:
            cure = "Open its page /upkeep, or end it and run this again."
            yield SENSORS.note("A running catbox holds the pins, so they were not read.", cure)
    wires = settings.wires()
    if single := [name for name in COLOURS if name in wires and OUTER[name] not in wires]:
        yield LOOK.note(
            N_("No outer sensor is used for: {part}."),
            N_("If there is one, learn its pin on the page “Build the mat”."),
            part=series([seat_name(name) for name in single]),
        )


def _ask_the_box(box: Box, settings: Settings) -> Iterator[Finding]:
    """A running box holds the pins, and has watched them for far longer than a second."""
    scene, levels = box.scene, box.levels
    if scene and scene.mid_throw:  # when the pick button is a secret, and the bowl may be down
        yield SENSORS.note(N_("A throw is under way."), N_("Check again when it is over."))
        return
    seen = scene.public.sensors if scene and isinstance(scene.public, View) else {}
    for name, wire in settings.wires().items():
        health = seen[name].health if name in seen else "good"
        yield _finding(name, wire, levels.get(name, False), health)


def _check_sensors(probe: Probe, settings: Settings) -> Iterator[Finding]:
    wires = settings.wires()
    try:
        probe.watch({wire.pin: wire.pull for wire in wires.values()})
        edges = Counter(change.pin for change in probe.listen(SECOND))
        high = dict(probe.high)
        loose = _loose(probe, settings)
    except Refusal as refusal:
        cure = "Mend any failure above first. `gpioinfo` shows who holds each pin."
        yield SENSORS.fail("{cause}", cure, cause=refusal)
        return
    finally:
        probe.close()
    for name, wire in wires.items():
        health = (
            "chatter" if edges[wire.pin] >= CHATTER else "loose" if wire.pin in loose else "good"
        )
        yield _finding(name, wire, high[wire.pin] != wire.active_low, health)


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


def _finding(name: str, wire: Wire, on: bool, health: str) -> Finding:
    part = name.removesuffix("_outer")
    title = _(_TITLES[part])
    check = Check(name, title if part == name else _("{mouse}, outer sensor", mouse=title), PAGE)
    where, pin = pin_name(wire.pin), f"GPIO{wire.pin}"
    if health in _FAULTS:
        return check.fail(_FAULTS[health], _MEND, pin=pin)
    if name in BUTTONS:
        stuck = check.warn(N_("It reads as pressed, on {pin}."), _MEND, pin=pin)
        return stuck if on else check.ok(f"{where} reads not pressed.")
    if name == BOWL:
        lift = N_("Lift it and check again. If it is up, look for tapes A and B that touch.")
        down = check.warn(N_("It reads as down, on {pin}."), lift, pin=pin)
        return down if on else check.ok(f"{where} reads up.")
    if on or name in OUTER.values():
        return check.ok(f"{where} reads {'a' if on else 'no'} mouse.")
    return check.note(f"{where} reads no mouse.")
