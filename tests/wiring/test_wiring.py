"""The committed pictures and pages, read back and held to the default settings."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from catbox.core.inputs import BUTTONS, COLOURS, INPUTS, OUTER
from catbox.devices.pins.header import HEADER, POSITIONS
from catbox.settings.model import Settings
from wiring import draw, plan, sketches
from wiring.harnesses import HARNESSES

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "wiring/pictures"
PAGES = [ROOT / "wiring/README.md", ROOT / "docs/build.md", ROOT / "docs/doctor.md"]
PINS = {name: wire.pin for name, wire in Settings().wires().items()}
DIE_PIN = next(iter(Settings().die.pins()))


def on_the_pi(pin):
    return f"Pi:{POSITIONS[pin]}:GPIO{pin}"


def drawn_wires(picture):
    """WireViz labels each wire with its start, its colour and its end."""
    words = [node.text for node in ElementTree.parse(PICTURES / f"{picture}.svg").iter()]
    ends = [word.strip() for word in words if word and re.fullmatch(r"[^:]+:\d+(:[^:]+)?", word)]
    return set(zip(ends[::2], ends[1::2], strict=True))


def joined_to(start, wires):
    net = {start}
    while more := {end for wire in wires if net & set(wire) for end in wire} - net:
        net |= more
    return net


@pytest.mark.parametrize("revision", [0xA02082, 0xC03114, 0xC04170, 0x902120])
def test_the_header_agrees_with_gpiozero_on_the_pi_3_4_5_and_zero_2(revision):
    pins = PiBoardInfo.from_revision(revision).headers["J8"].pins
    assert {place: pin.name.replace("3V3", "3.3V") for place, pin in pins.items()} == HEADER


def test_every_input_has_a_pin_of_its_own_clear_of_the_die():
    assert len({*PINS.values()} - {*Settings().die.pins()}) == len(INPUTS)
    assert len(plan.USES) == len(INPUTS) + 9


@pytest.mark.parametrize(
    ("picture", "ends"),
    [
        ("inner", {PINS[colour]: f"{colour} inner:1:DO" for colour in COLOURS}),
        ("outer", {PINS[OUTER[colour]]: f"{colour} outer:1:DO" for colour in COLOURS}),
        ("die", {DIE_PIN: "330 Ω:1"}),
        ("buttons", {PINS[button]: f"{button} button:1:signal" for button in BUTTONS}),
        ("bowl", {PINS["bowl"]: "1 kΩ:1"}),
        ("shifter", {DIE_PIN: "74AHCT125:2:1A, data in"}),
    ],
)
def test_each_harness_shows_the_default_pins(picture, ends):
    signals = {wire for wire in drawn_wires(picture) if "GPIO" in wire[0]}
    assert signals == {(on_the_pi(pin), end) for pin, end in ends.items()}


@pytest.mark.parametrize("harness", HARNESSES)
def test_each_harness_was_redrawn_since_it_last_changed(harness):
    def terminal(end):
        ((part, (number,)),) = end.items()
        return [part, str(number)]

    wanted = [[terminal(a), terminal(b)] for a, _, b in harness().document["connections"]]
    drawn = [[end.split(":")[:2] for end in wire] for wire in drawn_wires(harness.__name__)]
    assert sorted(drawn) == sorted(wanted)


def test_the_sketches_and_the_pin_table_were_redrawn_too():
    assert (PICTURES / "header.svg").read_text("utf-8") == sketches.header()
    assert (PICTURES / "lane.svg").read_text("utf-8") == sketches.lane()
    assert draw.pin_table() in PAGES[0].read_text("utf-8")
    for name, pin in PINS.items():
        assert re.search(
            rf"\| {name.replace('_', ' ')}( \w+)? \| GPIO{pin} \| {POSITIONS[pin]} \|",
            draw.pin_table(),
        )


def test_five_volts_reach_the_die_and_nothing_else():
    assert joined_to("Pi:2:5V", drawn_wires("die")) == {"Pi:2:5V", "LED die:2:5V"}
    assert joined_to("Pi:2:5V", drawn_wires("shifter")) == {
        "Pi:2:5V",
        "5V rail:1",
        "74AHCT125:14:VCC",
        "LED die:2:5V",
        "1000 µF:1:+, long leg",
    }
    lifted = joined_to("74AHCT125:3:1Y, data out", drawn_wires("shifter"))
    assert lifted == {"74AHCT125:3:1Y, data out", "330 Ω:1", "LED die:1:DIN"}
    for picture in ("inner", "outer", "bowl", "buttons"):
        assert not [start for start, _ in drawn_wires(picture) if start.endswith(":5V")]


@pytest.mark.parametrize("picture", [harness.__name__ for harness in HARNESSES])
def test_every_ground_reaches_a_ground_of_the_pi_and_no_other_pin(picture):
    wires = drawn_wires(picture)
    (ground,) = {start for start, _ in wires if re.fullmatch(r"Pi:\d+:GND", start)}
    net = joined_to(ground, wires)
    assert {end for end in net if end.startswith("Pi:")} == {ground}
    assert {end for _, end in wires if end.endswith((":GND", ":ground", ":tape B"))} <= net


def test_the_guide_wires_the_die_as_the_picture_does():
    guide = PAGES[1].read_text("utf-8")
    assert f"GPIO{DIE_PIN} (header pin {POSITIONS[DIE_PIN]})" in guide
    assert f"5V (header pin {plan.DIE_POWER})" in guide
    assert f"GND (header pin {plan.DIE_GROUND})" in guide
    assert f"under {Settings().die.max_milliamps} mA" in guide


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages_name_pins_rightly_and_link_to_pictures_that_exist(page):
    text = page.read_text("utf-8")
    for role, place in re.findall(r"(\w+) \(header pin (\d+)\)", text):
        assert HEADER[int(place)] == role
    for name, pin in re.findall(rf"\b({'|'.join(INPUTS)})\W+GPIO(\d+)", text):
        assert PINS[name] == int(pin)
    for picture in re.findall(r"\]\((\S+\.(?:svg|png))\)", text):
        assert (page.parent / picture).exists()
