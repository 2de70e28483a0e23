"""What keeps the pixels safe for eyes and for the Pi's supply, whatever they are asked to show."""

from collections import deque
from collections.abc import Sequence

from catbox.core.time import MS, SECOND
from catbox.devices.die.picture import Light
from catbox.devices.die.settings import DieSettings

Levels = tuple[int, int, int]  # red, green and blue, each out of 255

CHANNEL_MILLIAMPS, IDLE_MILLIAMPS = 20, 1  # of one colour at full, and of a dark pixel
MOST_CHANGES = 6  # in any second: a flash is one change and another back
SPACING = 210 * MS  # at most five a second, which keeps one in hand for a call


def capped(lights: Sequence[Light], settings: DieSettings) -> list[Levels]:
    """Dimmed alike until they are within both the brightness and the current."""
    wanted = CHANNEL_MILLIAMPS * sum(map(sum, lights))
    allowed = settings.max_milliamps - IDLE_MILLIAMPS * len(lights)
    full = 255 * min(settings.brightness, allowed / wanted if wanted else 1)
    return [(int(red * full), int(green * full), int(blue * full)) for red, green, blue in lights]


class Flashes:
    """Says when the pixels may next change, so that they never flash over three times a second."""

    def __init__(self) -> None:
        self._changes: deque[int] = deque(maxlen=MOST_CHANGES)

    def note(self, at: int) -> None:
        self._changes.append(at)

    def allowed_from(self, now: int, *, urgent: bool) -> int:
        earliest = [now]
        if len(self._changes) == MOST_CHANGES:
            earliest.append(self._changes[0] + SECOND + MS)
        if self._changes and not urgent:
            earliest.append(self._changes[-1] + SPACING)
        return max(earliest)
