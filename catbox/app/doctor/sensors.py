"""Reads each sensor and button for a second, and says how fair the seats are."""

from collections import Counter
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.setup.fairness import misplaced_by, towards
from catbox.app.setup.probe import Probe
from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, BUTTONS, COLOURS
from catbox.core.time import SECOND
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import Wire
from catbox.games.kitty.bodies.allowance import remainder_ms
from catbox.settings.model import Settings

SENSORS = Check("sensors")
FAIRNESS = Check("fairness")
UNFAIR_MS = 3
CHATTER = 6  # edges in the second
_ALWAYS_DRIVEN = ("light", "infrared")  # a switch or a Hall sensor lets go of its pin


def check_sensors(probe: Probe, settings: Settings) -> Iterator[Finding]:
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


def check_fairness(settings: Settings) -> Iterator[Finding]:
    """From what `catbox setup` measured, so it needs no pins."""
    lets_go = {
        name: given.lets_go_mm
        for name, given in settings.inputs.items()
        if name in COLOURS and given.lets_go_mm is not None and given.lag_ms is not None
    }
    if not lets_go:
        yield FAIRNESS.note(
            "Where the sensors let go was never measured, so some seats may be better than others.",
            "Run `catbox setup`, and slide each mouse out when it asks.",
        )
        return
    lags = {name: settings.kitty.sensor(name).lag_ms for name in lets_go}
    first, last = min(lags, key=lags.__getitem__), max(lags, key=lags.__getitem__)
    remainders = [0, *map(remainder_ms, lets_go.values())]  # the Cat has none
    remains = max(remainders) - min(remainders)
    order = f" ({first} reports first and {last} last)" if first != last else ""
    found = (
        f"The seats differ by {lags[last] - lags[first]:.1f} ms{order}, which catbox allows for. "
        f"Up to {remains:.1f} ms remains, since pulls differ."
    )
    if unmeasured := [name for name in COLOURS if name not in lets_go]:
        found += f" Not measured: {', '.join(unmeasured)}."
    moves = {name: misplaced_by(settings.inputs[name], mm) for name, mm in lets_go.items()}
    if not (moves := {name: mm for name, mm in moves.items() if mm}):
        yield FAIRNESS.ok(found)
        return
    steps = " and ".join(f"{name}'s sensor {towards(mm)}" for name, mm in moves.items())
    cure = f"Move {steps}, then run `catbox setup {' '.join(moves)}`."
    yield FAIRNESS.warn(found, cure) if remains > UNFAIR_MS else FAIRNESS.note(found, cure)


def _loose(probe: Probe, settings: Settings) -> set[int]:
    """The pins of sensor boards that follow the Pi's own weak pull, so have nothing on them."""
    pins = [
        given.wire(name).pin
        for name, given in settings.inputs.items()
        if given.sensor in _ALWAYS_DRIVEN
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
                f"Lift the bowl. If it is up, look for copper strips that touch, or {relearn}.",
            )
        return check.ok(f"{where} reads up.")
    if on:
        return check.ok(f"{where} reads a mouse.")
    return check.note(
        f"{where} reads no mouse.", f"If the mouse is there, check its wires and {relearn}."
    )
