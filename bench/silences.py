"""The soak's clock, which drives the simulated sound card and knows when that card was silent."""

from typing import Any

from catbox.core.time import SECOND, earliest
from catbox.runtime.clock import VirtualClock

START = 10**7 * SECOND  # later than any real time stamp
FAULTS = ("unplugged", "stalled", "underrun")


class CardClock(VirtualClock):
    def __init__(self, card: Any) -> None:
        super().__init__(START)
        self._card = card
        self._onsets: dict[str, int] = {}
        self._silences: list[tuple[int, int]] = []
        card.now = card.epoch = START

    def break_card(self, fault: str, at: int) -> None:
        self._onsets[fault] = at

    def mend_card(self, fault: str) -> None:
        self._onsets.pop(fault, None)
        setattr(self._card, fault, False)

    def was_silent(self, since: int, until: int) -> bool:
        return any(start < until and end > since for start, end in self._silences)

    def forget_silences(self, before: int) -> None:
        self._silences = [(start, end) for start, end in self._silences if end >= before]

    def wait(self, deadline: int | None, files: Any) -> bool:
        start = self.now()
        more = super().wait(earliest(deadline, *self._onsets.values()), files)
        now = self._card.now = self.now()
        if any(getattr(self._card, fault) for fault in FAULTS):
            self._silences.append((start, now))
        for fault in [fault for fault, at in self._onsets.items() if at <= now]:
            del self._onsets[fault]
            setattr(self._card, fault, True)
        return more
