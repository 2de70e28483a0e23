"""One game in progress: its judge, on the box's clock, with everything written down."""

from collections import deque
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from catbox.core.edges import Edge, Lost
from catbox.core.mat import BOWL
from catbox.core.saved import Saved
from catbox.core.time import SECOND
from catbox.games.kitty.corrections import corrected
from catbox.games.kitty.events import Correction, Event, Paused, Resumed, Void
from catbox.games.kitty.judge import News
from catbox.games.kitty.record import Page, judge_again, mice_of, outcome_of, pages_of
from catbox.games.kitty.verdicts import Throw
from catbox.games.script import Diary
from catbox.games.stage import Stage


class Sitting:
    """A new game is a saved one with no pages, so starting and resuming are the same thing."""

    def __init__(self, stage: Stage, saved: Saved, levels: Mapping[str, bool], upto: int) -> None:
        self.judge = judge_again(saved)
        self.diary = Diary(stage, saved.heading, len(saved.pages))
        self.news: deque[News] = deque()  # judged, but not yet announced
        self.paused = False
        self.awaiting: int | None = None  # a roll or a call may yet be reported from this time on
        self.last_edge = dict.fromkeys((*mice_of(saved.heading), BOWL), 0)
        self._stage = stage
        self._events: list[Event] = []
        self._throws: list[Throw] = []

        stored = [event.at for page in pages_of(saved)[-1:] for event in page.events]
        begins = max([self.judge.upto, *stored])
        self.origin = upto - begins - SECOND  # a second early, so that the first levels settle
        if saved.pages:
            self.add(Paused(begins))
        self.add(*(Edge(begins, name, levels[name]) for name in self.last_edge))
        if saved.pages:
            self.add(Resumed(self.now))
        self.sense([], upto)

    @property
    def now(self) -> int:
        return self._stage.now - self.origin

    def add(self, *events: Event) -> None:
        self._events += events
        self.judge.add(events)

    def sense(self, events: Iterable[Edge | Lost], upto: int) -> None:
        for event in events:
            if event.input in self.last_edge:
                at = self.last_edge[event.input] = event.at - self.origin
                self.add(replace(event, at=at))
        known = upto if self.awaiting is None else min(upto, self.awaiting)
        self._advance(max(known - self.origin, self.judge.upto))

    def needs(self) -> int | None:
        needs = self.judge.needs()
        if needs is None or (self.awaiting is not None and needs + self.origin > self.awaiting):
            return None
        return needs + self.origin

    def pause(self, at: int) -> None:
        # The second is for a roll that was made by now, but is not yet judged.
        self.add(*dict.fromkeys([Paused(at), Paused(self.now)]))
        self.paused = True

    def resume(self) -> None:
        if self.paused:
            self.add(Resumed(self.now))
        self.paused = False

    def correct(self, correction: Correction) -> None:
        """Takes effect at once, provided that it is dated at the judge's horizon."""
        corrected(self.judge.card, correction)
        self.add(correction, Void(self.now, "corrected"))
        self._advance(self.judge.upto)

    def write_page(self, *, abandoned: bool = False) -> None:
        judge = self.judge
        page = Page(tuple(self._events), tuple(self._throws), judge.upto, judge.card.time_is_up)
        self._events, self._throws = [], []
        self.diary.write(page, outcome_of(self.judge, abandoned=abandoned))

    def put_away(self, *, abandoned: bool = False) -> None:
        """Write the last page, unless nothing ever happened."""
        self.add(Paused(self.judge.horizon))
        self._advance(self.judge.upto)
        if self.judge.card.throws or self.diary.pages:
            self.write_page(abandoned=abandoned)

    def _advance(self, upto: int) -> None:
        for news in self.judge.advance(upto):
            self.news.append(news)
            if isinstance(news, Throw):
                self._throws.append(news)
