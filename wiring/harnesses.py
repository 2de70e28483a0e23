"""One harness for each step of the build."""

from catbox.core.inputs import BOWL, BUTTONS, COLOURS, OUTER
from catbox.games.kitty.mat import Layout
from wiring import plan
from wiring.harness import PI, Harness

# WireViz's colour codes.
SIGNAL, GROUND, THREE_VOLTS, FIVE_VOLTS = "GN", "BK", "OG", "RD"
_MOUSE_WIRES = dict(zip(COLOURS, ("RD", "YE", "GN", "BU", "VT", "WH"), strict=True))


def buttons() -> Harness:
    """Each joins its own pin to ground; the Pi's own resistor does the rest."""
    harness = Harness(*(plan.INPUT_PLACES[name] for name in BUTTONS), plan.BUTTONS_GROUND)
    grounds = harness.joiner("ground joiner")
    harness.wires(((PI, plan.BUTTONS_GROUND), GROUND, grounds))
    for name in BUTTONS:
        harness.part(label := f"{name} button", "push to make", {1: "signal", 2: "ground"})
        harness.wires(
            ((PI, plan.INPUT_PLACES[name]), SIGNAL, (label, 1)), (grounds, GROUND, (label, 2))
        )
    return harness


def _boards(ring: str, names: dict[str, str], ground: int, supply: int) -> Harness:
    """`names` has each colour's input."""
    harness = Harness(*(plan.INPUT_PLACES[name] for name in names.values()), ground, supply)
    grounds, power = harness.joiner("ground joiner"), harness.joiner("3V3 joiner, never 5V")
    harness.wires(((PI, ground), GROUND, grounds))
    harness.wires(((PI, supply), THREE_VOLTS, power))
    for colour, name in names.items():
        harness.part(sensor := f"{colour} {ring}", "TCRT5000 board", {1: "DO", 2: "GND", 3: "VCC"})
        harness.wires(
            ((PI, plan.INPUT_PLACES[name]), _MOUSE_WIRES[colour], (sensor, 1)),
            (grounds, GROUND, (sensor, 2)),
            (power, THREE_VOLTS, (sensor, 3)),
        )
    return harness


def inner() -> Harness:
    return _boards("inner", {name: name for name in COLOURS}, plan.MICE_GROUND, plan.MICE_POWER)


def outer() -> Harness:
    return _boards("outer", OUTER, plan.OUTER_GROUND, plan.OUTER_POWER)


def bowl() -> Harness:
    """The tapes are bare, so a resistor softens a static spark."""
    place = plan.INPUT_PLACES[BOWL]
    harness = Harness(place, plan.BOWL_GROUND)
    joiners = {"A": harness.joiner("A joiner"), "B": harness.joiner("B joiner")}
    harness.wires(((PI, place), SIGNAL, resistor := harness.inline("1 kΩ", "resistor")))
    harness.wires((resistor, SIGNAL, joiners["A"]))
    harness.wires(((PI, plan.BOWL_GROUND), GROUND, joiners["B"]))
    for colour, strip in zip(COLOURS, (s for s in Layout().strips if s.tape), strict=True):
        harness.part(lane := f"{colour} lane", "tape on foam", {1: f"tape {strip.tape}"})
        harness.wires((joiners[strip.tape], SIGNAL if strip.tape == "A" else GROUND, (lane, 1)))
    return harness


def die() -> Harness:
    harness = Harness(plan.DIE_DATA, plan.DIE_POWER, plan.DIE_GROUND)
    harness.part(leds := "LED die", "WS2812B", {1: "DIN", 2: "5V", 3: "GND"})
    harness.wires(((PI, plan.DIE_DATA), SIGNAL, resistor := harness.inline("330 Ω", "resistor")))
    harness.wires((resistor, SIGNAL, (leds, 1)))
    harness.wires(
        ((PI, plan.DIE_POWER), FIVE_VOLTS, (leds, 2)), ((PI, plan.DIE_GROUND), GROUND, (leds, 3))
    )
    return harness


def shifter() -> Harness:
    """For pixels that do not take the Pi's 3.3 V for a high."""
    harness = Harness(plan.DIE_DATA, plan.DIE_POWER, plan.DIE_GROUND)
    chip, leds = "74AHCT125", "LED die"
    power = harness.inline("5V rail", "on the breadboard")
    grounds = harness.inline("ground rail", "on the breadboard")
    harness.part(
        chip,
        "level shifter, by leg",
        {2: "1A, data in", 3: "1Y, data out", 14: "VCC", 7: "GND", 1: "1OE"},
        "Join legs 4, 5, 9, 10, 12\nand 13 to ground too.\nLeave 6, 8 and 11 free.",
    )
    harness.part(leds, "WS2812B", {1: "DIN", 2: "5V", 3: "GND"})
    harness.part("1000 µF", "capacitor", {1: "+, long leg", 2: "-, striped side"})
    harness.wires(((PI, plan.DIE_DATA), SIGNAL, (chip, 2)))
    harness.wires(((PI, plan.DIE_POWER), FIVE_VOLTS, power))
    harness.wires(((PI, plan.DIE_GROUND), GROUND, grounds))
    harness.wires(
        (power, FIVE_VOLTS, (chip, 14)),
        (grounds, GROUND, (chip, 7)),
        (grounds, GROUND, (chip, 1)),
    )
    harness.wires(((chip, 3), SIGNAL, harness.inline("330 Ω", "resistor")))
    harness.wires((("330 Ω", 1), SIGNAL, (leds, 1)))
    harness.wires((power, FIVE_VOLTS, (leds, 2)), (grounds, GROUND, (leds, 3)))
    harness.wires((power, FIVE_VOLTS, ("1000 µF", 1)), (grounds, GROUND, ("1000 µF", 2)))
    return harness


HARNESSES = (inner, outer, bowl, buttons, die, shifter)
