"""What every pixel shows at a given moment. No clock and no I/O."""

from typing import NamedTuple

from catbox.core.cues import Called, Cue, Die, Flash, Slots, SlotState, Tumble
from catbox.core.inputs import COLOURS
from catbox.core.time import MS, SECOND
from catbox.devices.die.faces import PIP_PLACES, pips, sector
from catbox.devices.die.settings import DieSettings

Light = tuple[float, float, float]  # red, green and blue, each out of 1

DARK: Light = (0, 0, 0)
GO: Light = (0, 1, 1)  # like no mouse
LIGHTS: dict[str, Light] = {
    "red": (1, 0, 0),
    "yellow": (1, 0.7, 0),
    "green": (0, 1, 0),
    "blue": (0, 0, 1),
    "purple": (0.6, 0, 1),
    "white": (1, 1, 1),
}
ICE: Light = (0.2, 0.7, 1)
ORANGE: Light = (1, 0.25, 0)

BEAT = 340 * MS  # of the tumble and the slots' rhythms
WINK = 250 * MS
BLINK, GO_TIME = 400 * MS, SECOND  # how long a silent call shows: any other number, and "One"
FLASH = 300 * MS
IN_THE_AIR = 0.35  # dim, so that no passing face is taken for the roll
TUMBLE = ("blue", "red", "white", "green", "purple", "yellow")


class Look(NamedTuple):
    light: Light | None  # None: the slot's own colour
    level: float
    rhythm: str  # a letter a beat


# Nothing blinks for a mouse that is waiting: it might startle a child into a false start.
LOOKS: dict[SlotState, Look] = {
    "empty": Look(None, 0.1, "#"),
    "ready": Look(None, 0.45, "#"),
    "frozen": Look(ICE, 1, "#"),
    "escaped": Look(LIGHTS["green"], 1, "#."),
    "caught": Look(LIGHTS["red"], 1, "###..."),
    "false_start": Look(ORANGE, 1, "#.#..."),
    "faulty": Look(ORANGE, 1, "#....."),
}


class Frame(NamedTuple):
    lights: tuple[Light, ...]
    until: int | None = None  # when it next changes by itself, if ever


def pixel_count(settings: DieSettings) -> int:
    return _die_size(settings) + len(COLOURS) * settings.slots


def _die_size(settings: DieSettings) -> int:
    return {"face": len(PIP_PLACES), "ring": settings.ring_pixels, "pixel": 1}[settings.shape]


def _dimmed(light: Light, level: float) -> Light:
    red, green, blue = light
    return red * level, green * level, blue * level


class Picture:
    """Remembers the last cues, and paints the die's pixels and then the slots'."""

    def __init__(self, settings: DieSettings) -> None:
        self._settings = settings
        self._size = _die_size(settings)
        self._tumbling = False
        self._colour: str | None = None
        self._since = 0
        self._call: Called | None = None
        self._flash_ends = 0
        self._slots: dict[str, SlotState] = {}

    def hear(self, cue: Cue, now: int) -> None:
        match cue:
            case Tumble():
                self._tumbling, self._call = True, None
            case Die(colour=colour):
                self._tumbling, self._call, self._colour, self._since = False, None, colour, now
            case Called(spoken=False):
                self._call = cue
            case Flash():
                self._flash_ends = now + FLASH
            case Slots(states=states):
                self._slots = states

    def paint(self, now: int) -> Frame:
        if now < self._flash_ends:
            return Frame((ORANGE,) * pixel_count(self._settings), self._flash_ends)
        parts = [self._die(now)]
        if self._settings.slots:
            parts += [self._slot(colour, now) for colour in COLOURS]
        changes = (part.until for part in parts if part.until is not None)
        return Frame(sum((part.lights for part in parts), ()), min(changes, default=None))

    def _die(self, now: int) -> Frame:
        if call := self._call:
            light, length = (GO, GO_TIME) if call.number == 1 else (DARK, BLINK)
            if now < call.at + length:
                return Frame((light,) * self._size, call.at + length)
        if self._tumbling:
            beat = now // BEAT
            return Frame(self._face(TUMBLE[beat % len(TUMBLE)], IN_THE_AIR), (beat + 1) * BEAT)
        if self._colour is None:
            return Frame((DARK,) * self._size)
        # One pixel has no room for pips, so it counts them out and stays lit on the last.
        winks = (now - self._since) // WINK
        if self._size == 1 and not call and winks < 2 * sum(pips(self._colour)) - 2:
            return Frame(self._face(self._colour, 1 - winks % 2), self._since + (winks + 1) * WINK)
        return Frame(self._face(self._colour, 1))

    def _face(self, colour: str, level: float) -> tuple[Light, ...]:
        lit = {"face": pips(colour), "ring": sector(colour, self._size), "pixel": (True,)}
        return tuple(_dimmed(LIGHTS[colour], level * on) for on in lit[self._settings.shape])

    def _slot(self, colour: str, now: int) -> Frame:
        if colour not in self._slots:
            return Frame((DARK,))
        light, level, rhythm = LOOKS[self._slots[colour]]
        beat = now // BEAT
        on = rhythm[beat % len(rhythm)] == "#"
        until = (beat + 1) * BEAT if len(rhythm) > 1 else None
        return Frame((_dimmed(light or LIGHTS[colour], level * on),), until)
