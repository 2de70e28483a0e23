"""What goes on each position of the header, in the build that the guide describes."""

from catbox.core.inputs import BOWL, BUTTONS, COLOURS, OUTER
from catbox.devices.die.settings import DieSettings
from catbox.devices.pins.header import POSITIONS
from catbox.devices.pins.settings import DEFAULT_PINS

# Header positions. Each harness has a ground to itself, so that no terminal takes two wires.
MICE_GROUND, MICE_POWER = 39, 1
OUTER_GROUND, OUTER_POWER = 34, 17
BOWL_GROUND = 14
BUTTONS_GROUND = 20
DIE_GROUND, DIE_POWER = 6, 2

INPUT_PLACES = {name: POSITIONS[pin] for name, pin in DEFAULT_PINS.items()}
DIE_DATA = POSITIONS[next(iter(DieSettings().pins()))]

USES = {
    **{INPUT_PLACES[colour]: f"{colour} inner" for colour in COLOURS},
    MICE_GROUND: "ground for inner sensors",
    MICE_POWER: "power for inner sensors",
    **{INPUT_PLACES[OUTER[colour]]: f"{colour} outer" for colour in COLOURS},
    OUTER_GROUND: "ground for outer sensors",
    OUTER_POWER: "power for outer sensors",
    INPUT_PLACES[BOWL]: "bowl switch",
    BOWL_GROUND: "ground for the bowl",
    **{INPUT_PLACES[button]: f"{button} button" for button in BUTTONS},
    BUTTONS_GROUND: "ground for the buttons",
    DIE_DATA: "die data",
    DIE_GROUND: "ground for the die",
    DIE_POWER: "power for the die",
}
