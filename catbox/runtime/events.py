"""Numbers what happens, and keeps the latest events for a client that comes back."""

from collections import deque

from msgspec import json

from catbox.core.cues import Happened, Numbered

KEPT = 1000


class EventLog:
    """The latest events of this run. Only the judging thread changes it; any thread may read."""

    def __init__(self, run: str) -> None:
        self.run = run  # tells this run's numbers from those of the last
        self.latest = 0
        self._kept: deque[tuple[int, bytes]] = deque(maxlen=KEPT)

    def add(self, happened: Happened) -> Numbered:
        number = self.latest + 1
        head = {"type": happened.type, "run": self.run, "seq": number}
        head |= {"game": happened.game, "game_id": happened.game_id}
        fields = json.decode(json.encode(happened.fields))
        line = json.encode(head | fields | head)  # the head comes first, and no field replaces it
        self._kept.append((number, line))
        self.latest = number
        return Numbered(number, happened, line)

    def clear(self) -> None:
        self._kept.clear()

    def since(self, seen: int) -> tuple[int, list[bytes]]:
        """The number of the last, and each event after `seen`; first `missed` if some are gone."""
        latest, kept = self.latest, self._kept.copy()
        first, last = (kept[0][0], kept[-1][0]) if kept else (latest + 1, max(latest, seen))
        gone = first - 1 - seen
        lines = [self.missed(gone, seen + gone)] if gone > 0 else []
        return last, lines + [line for number, line in kept if number > seen]

    def missed(self, count: int | None, upto: int) -> bytes:
        """The event that says that some are gone. After a restart, `count` is unknown."""
        return json.encode({"type": "missed", "run": self.run, "seq": upto, "count": count})
