"""From a button's edges to taps and long presses."""

from collections.abc import Iterator, Mapping, Sequence

from catbox.core.debounce import Debouncer, Move, Sensor
from catbox.core.inputs import BUTTONS, Edge, Lost
from catbox.core.time import MS, earliest

LONG_PRESS = {"start": 3000 * MS, "undo": 1500 * MS, "pick": 600 * MS}
# In mid-throw its tap is told when a long press would be, so that timing gives nothing away.
SECRET = "pick"


class Buttons:
    """Debounces the buttons, and tells taps from long presses."""

    def __init__(self, found_at: int, timings: Mapping[str, Sensor]) -> None:
        self._found_at = found_at  # a button that was down by then is stuck, not pressed
        self._debouncer = Debouncer({name: timings.get(name, Sensor(30)) for name in BUTTONS})
        self._long_at: dict[str, int] = {}
        self._tapped: set[str] = set()

    def sense(
        self, events: Sequence[Edge | Lost], upto: int, *, mid_throw: bool = False
    ) -> Iterator[tuple[str, bool]]:
        """Each press: which button, and whether it was held."""
        self._debouncer.add(events)
        for event in self._debouncer.advance(upto):
            yield from self._long_presses(event.at)
            button = event.input
            if not isinstance(event, Move):
                self._long_at.pop(button, None)
            elif event.on and event.at > self._found_at:
                self._long_at[button] = event.at + LONG_PRESS[button]
                self._tapped.discard(button)
            elif button == SECRET and mid_throw:
                self._tapped.add(button)
            elif self._long_at.pop(button, None) is not None:
                yield button, False
        yield from self._long_presses(self._debouncer.horizon)

    def needs(self) -> int | None:
        return self._debouncer.needs(earliest(*self._long_at.values()))

    def _long_presses(self, now: int) -> Iterator[tuple[str, bool]]:
        for button in [button for button, at in self._long_at.items() if at <= now]:
            del self._long_at[button]
            yield button, button not in self._tapped
