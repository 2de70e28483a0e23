"""One game in progress: its judge, on the box's clock, with everything written down."""

from collections import deque
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from catbox.core.game import Context
from catbox.core.inputs import BOWL, Edge, Lost
from catbox.core.saved import Saved
from catbox.core.script import PageWriter
from catbox.core.time import SECOND
from catbox.games.kitty.rules.corrections import corrected
from catbox.games.kitty.rules.events import Correction, Event, Paused, Resumed, Void
from catbox.games.kitty.rules.record import Page, judge_again, mice_of, outcome_of, pages_of
from catbox.games.kitty.rules.timeline import News
from catbox.games.kitty.rules.verdicts import Throw


class LiveGame:
    """A new game is a saved one with no pages, so starting and resuming are the same thing."""

    def __init__(
        self, context: Context, saved: Saved, levels: Mapping[str, bool], upto: int
    ) -> None:
        self.timeline = judge_again(saved)
        self.writer = PageWriter(context, saved.heading, len(saved.pages))
        self.news: deque[News] = deque()  # judged, but not yet announced
        self.paused = False
        self.awaiting: int | None = None  # a roll or a call may yet be reported from this time on
        self.last_edge = dict.fromkeys((*mice_of(saved.heading), BOWL), 0)
        self._context = context
        self._events: list[Event] = []
        self._throws: list[Throw] = []

        stored = [event.at for page in pages_of(saved)[-1:] for event in page.events]
        begins = max([self.timeline.upto, *stored])
        self.origin = upto - begins - SECOND  # a second early, so that the first levels settle
        if saved.pages:
            self.add(Paused(begins))
        self.add(*(Edge(begins, name, levels[name]) for name in self.last_edge))
        if saved.pages:
            self.add(Resumed(self.now))
        self.sense([], upto)

    @property
    def now(self) -> int:
        return self._context.now - self.origin

    def add(self, *events: Event) -> None:
        self._events += events
        self.timeline.add(events)

    def sense(self, events: Iterable[Edge | Lost], upto: int) -> None:
        for event in events:
            if event.input in self.last_edge:
                at = self.last_edge[event.input] = event.at - self.origin
                self.add(replace(event, at=at))
        known = upto if self.awaiting is None else min(upto, self.awaiting)
        self._advance(max(known - self.origin, self.timeline.upto))

    def needs(self) -> int | None:
        needs = self.timeline.needs()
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
        corrected(self.timeline.card, correction)
        self.add(correction, Void(self.now, "corrected"))
        self._advance(self.timeline.upto)

    def write_page(self, *, abandoned: bool = False) -> None:
        timeline = self.timeline
        page = Page(
            tuple(self._events), tuple(self._throws), timeline.upto, timeline.card.time_is_up
        )
        self._events, self._throws = [], []
        self.writer.write(page, outcome_of(self.timeline, abandoned=abandoned))

    def put_away(self, *, abandoned: bool = False) -> None:
        """Write the last page, unless nothing ever happened."""
        self.add(Paused(self.timeline.horizon))
        self._advance(self.timeline.upto)
        if self.timeline.card.throws or self.writer.pages:
            self.write_page(abandoned=abandoned)

    def _advance(self, upto: int) -> None:
        for news in self.timeline.advance(upto):
            self.news.append(news)
            if isinstance(news, Throw):
                self._throws.append(news)
