"""One harness for each step of the build."""

from catbox.core.inputs import BOWL, BUTTONS, COLOURS
from catbox.games.kitty.bodies.layout import Layout
from wiring import plan
from wiring.harness import PI, Harness

# WireViz's colour codes.
SIGNAL, GROUND, THREE_VOLTS, FIVE_VOLTS = "GN", "BK", "OG", "RD"
_MOUSE_WIRES = dict(zip(COLOURS, ("RD", "YE", "GN", "BU", "VT", "WH"), strict=True))


def _switches(names: dict[str, str], kind: str, ground: int) -> Harness:
    """Each switch joins its own pin to ground; the Pi's own resistor does the rest."""
    harness = Harness(*(plan.INPUT_PLACES[name] for name in names), ground)
    grounds = harness.joiner("ground joiner")
    harness.wires(((PI, ground), GROUND, grounds))
    for name, label in names.items():
        harness.part(label, kind, {1: "signal", 2: "ground"})
        harness.wires(
            ((PI, plan.INPUT_PLACES[name]), _MOUSE_WIRES.get(name, SIGNAL), (label, 1)),
            (grounds, GROUND, (label, 2)),
        )
    return harness


def reed() -> Harness:
    mice = {colour: f"{colour} mouse" for colour in COLOURS}
    return _switches(mice, "reed, either way round", plan.MICE_GROUND)


def buttons() -> Harness:
    labels = {button: f"{button} button" for button in BUTTONS}
    return _switches(labels, "push to make", plan.BUTTONS_GROUND)


def _boards(kind: str) -> Harness:
    places = [plan.INPUT_PLACES[colour] for colour in COLOURS]
    harness = Harness(*places, plan.MICE_GROUND, plan.MICE_POWER)
    grounds, power = harness.joiner("ground joiner"), harness.joiner("3V3 joiner, never 5V")
    harness.wires(((PI, plan.MICE_GROUND), GROUND, grounds))
    harness.wires(((PI, plan.MICE_POWER), THREE_VOLTS, power))
    for colour, place in zip(COLOURS, places, strict=True):
        sensor = f"{colour} mouse"
        harness.part(sensor, kind, {1: "DO", 2: "GND", 3: "VCC"})
        harness.wires(
            ((PI, place), _MOUSE_WIRES[colour], (sensor, 1)),
            (grounds, GROUND, (sensor, 2)),
            (power, THREE_VOLTS, (sensor, 3)),
        )
    return harness


def infrared() -> Harness:
    return _boards("TCRT5000 board")


def light() -> Harness:
    return _boards("light sensor board")


def bowl() -> Harness:
    """The strips are bare: 1 kΩ softens a static spark, and 10 kΩ outpulls a damp finger."""
    place = plan.INPUT_PLACES[BOWL]
    harness = Harness(plan.BOWL_POWER, place, plan.BOWL_GROUND)
    strips = {"A": harness.joiner("A joiner"), "B": harness.joiner("B joiner")}
    for resistor, start, colour in (
        ("10 kΩ", plan.BOWL_POWER, THREE_VOLTS),
        ("1 kΩ", place, SIGNAL),
    ):
        harness.wires(((PI, start), colour, harness.inline(resistor, "resistor")))
        harness.wires(((resistor, 1), SIGNAL, strips["A"]))
    harness.wires(((PI, plan.BOWL_GROUND), GROUND, strips["B"]))
    for bearing in Layout().pads:
        pad = f"pad at {bearing // 30}"
        harness.part(pad, "copper on foam", {1: "strip A", 2: "strip B"})
        harness.wires((strips["A"], SIGNAL, (pad, 1)), (strips["B"], GROUND, (pad, 2)))
    return harness


def die() -> Harness:
    harness = Harness(plan.DIE_DATA, plan.DIE_POWER, plan.DIE_GROUND)
    shifter, leds = "74AHCT125", "LED die"
    power = harness.inline("5V rail", "on the breadboard")
    grounds = harness.inline("ground rail", "on the breadboard")
    harness.part(
        shifter,
        "level shifter, by leg",
        {2: "1A, data in", 3: "1Y, data out", 14: "VCC", 7: "GND", 1: "1OE"},
        "Join legs 4, 5, 9, 10, 12\nand 13 to ground too.\nLeave 6, 8 and 11 free.",
    )
    harness.part(leds, "WS2812B", {1: "DIN", 2: "5V", 3: "GND"})
    harness.part("1000 µF", "capacitor", {1: "+, long leg", 2: "-, striped side"})
    harness.wires(((PI, plan.DIE_DATA), SIGNAL, (shifter, 2)))
    harness.wires(((PI, plan.DIE_POWER), FIVE_VOLTS, power))
    harness.wires(((PI, plan.DIE_GROUND), GROUND, grounds))
    harness.wires(
        (power, FIVE_VOLTS, (shifter, 14)),
        (grounds, GROUND, (shifter, 7)),
        (grounds, GROUND, (shifter, 1)),
    )
    harness.wires(((shifter, 3), SIGNAL, harness.inline("330 Ω", "resistor")))
    harness.wires((("330 Ω", 1), SIGNAL, (leds, 1)))
    harness.wires((power, FIVE_VOLTS, (leds, 2)), (grounds, GROUND, (leds, 3)))
    harness.wires((power, FIVE_VOLTS, ("1000 µF", 1)), (grounds, GROUND, ("1000 µF", 2)))
    return harness


def speaker() -> Harness:
    harness, sockets = Harness(), "Pi sockets"
    harness.part(sockets, "any two", {1: "USB", 2: "USB"}, "A Zero 2 W needs\na micro-USB hub.")
    harness.part("speaker", "sound and power by USB", {1: "USB"})
    harness.part("score display", "optional", {1: "USB"})
    harness.wires(((sockets, 1), "GY", ("speaker", 1)))
    harness.wires(((sockets, 2), "GY", ("score display", 1)))
    return harness


HARNESSES = (infrared, reed, light, bowl, buttons, die, speaker)
