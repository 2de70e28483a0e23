"""Every USB display as one output, which notices them come and go."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from catbox.core.cues import Board, Cue, Notice
from catbox.core.interfaces import Output
from catbox.core.language import _
from catbox.core.time import MS, NEVER, SECOND, earliest
from catbox.devices.displays.finding import Model, UsbPort, find, usb_ports
from catbox.devices.displays.settings import DisplaySettings

if TYPE_CHECKING:
    from catbox.devices.displays.link import Link

GLANCE = 500 * MS
QUICK_TRIES = 4  # udev needs a moment to let us open a new port
SLOW_TRY = 5 * SECOND
CLOSING_SECONDS = 0.5


class Displays(Output):
    name = "scoreboard"
    hears = (Board,)

    def __init__(
        self,
        settings: Sequence[DisplaySettings],
        ports: Callable[[], list[UsbPort]] = usb_ports,
        dev: Path = Path("/dev"),
    ) -> None:
        self._settings = settings
        self._ports = ports
        self._dev = dev
        self._named = [Path(given.port) for given in settings if given.port]
        self._board = Board("catbox", ())
        self._since = 0
        self._tell: Callable[[Cue], None] = lambda cue: None
        self._links: dict[str, Link] = {}
        self._failures: Counter[str] = Counter()
        self._plugs: object = None
        self._glance_at = 0
        self._search_at = self._draw_at = NEVER

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell, self._plugs, self._glance_at = tell, None, 0

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Board):
            if cue.headline != self._board.headline:
                self._since = now
            self._board, self._draw_at = cue, now

    def tick(self, now: int) -> int:
        if now >= self._glance_at:
            self._glance_at = now + GLANCE
            self._glance(now)
        if now >= self._draw_at:
            changes = [link.show(self._board, now, self._since) for link in self._links.values()]
            self._draw_at = earliest(*changes) or NEVER
        return min(self._glance_at, self._draw_at)

    def close(self) -> None:
        links, self._links = self._links.values(), {}
        for link in links:
            link.leave()
        deadline = time.monotonic() + CLOSING_SECONDS
        for link in links:
            link.wait(max(0, deadline - time.monotonic()))

    def _glance(self, now: int) -> None:
        """Search USB if anything may have been plugged or pulled. A search takes milliseconds."""
        for path, link in list(self._links.items()):
            if not link.alive:
                self._drop(path, link, now)
        if (plugs := self._signs_of_plugs()) != self._plugs:
            self._plugs = plugs
            self._search(now)
            self._search_by(now + GLANCE)  # two changes can share one time stamp
        elif now >= self._search_at:
            self._search(now)

    def _signs_of_plugs(self) -> object:
        signs: list[object] = []
        with suppress(OSError):
            signs.append(self._dev.stat().st_mtime_ns)
        for path in self._named:  # udev makes its links later, and in other folders
            with suppress(OSError):
                signs.append((path, path.stat().st_ino))
        return signs

    def _search_by(self, when: int) -> None:
        self._search_at = min(when, self._search_at)

    def _search(self, now: int) -> None:
        self._search_at = NEVER
        found = find(self._settings, self._ports())
        self._failures = Counter({path: self._failures[path] for path in found})
        for path in [path for path, link in self._links.items() if found.get(path) != link.model]:
            self._links.pop(path).leave()
        for path in found.keys() - self._links.keys():
            self._connect(path, found[path], now)

    def _connect(self, path: str, model: Model, now: int) -> None:
        from catbox.devices.displays.link import Link

        link = self._links[path] = Link(path, model, lambda trouble: self._warn(path, trouble))
        link.show(self._board, now, self._since)
        link.start()
        self._draw_at = now

    def _drop(self, path: str, link: "Link", now: int) -> None:
        """Forget a dead link. Its port may now be another device, so only a search reopens it."""
        del self._links[path]
        self._failures[path] = self._failures[path] + 1 if link.trouble else 0
        if link.trouble and self._failures[path] == QUICK_TRIES:
            self._warn(path, link.trouble)
        self._search_by(now if self._failures[path] < QUICK_TRIES else now + SLOW_TRY)

    def _warn(self, path: str, trouble: str) -> None:
        self._tell(Notice(_(trouble, port=path)))
