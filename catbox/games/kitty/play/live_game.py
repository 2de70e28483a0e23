"""One game in progress: its timeline, on the box's clock, with everything written down."""

from collections.abc import Iterable

from msgspec.structs import replace

from catbox.core.cues import Happened, Notice
from catbox.core.debounce import Fault, Sensed
from catbox.core.family import Family
from catbox.core.game import Context
from catbox.core.inputs import BOWL, MICROPHONE, OUTER, Edge, Heard, Lost
from catbox.core.language import _
from catbox.core.receipt import Receipt
from catbox.core.saved import Heading, Saved
from catbox.core.script import PageWriter, Script
from catbox.core.time import SECOND
from catbox.games.kitty.rules.corrections import corrected
from catbox.games.kitty.rules.events import (
    Correction,
    Ended,
    Event,
    Left,
    Paused,
    Resumed,
    Undone,
    Void,
)
from catbox.games.kitty.rules.record import KEY, Page, carried_on, mice_of, outcome_of, pages_of
from catbox.games.kitty.rules.timeline import News
from catbox.games.kitty.rules.verdicts import Throw
from catbox.games.kitty.text import CALLED_OFF


class LiveGame:
    """A game being played, opened from a saved one. A new game is one with no pages."""

    def __init__(
        self, context: Context, saved: Saved, upto: int, *, practice: bool = False
    ) -> None:
        self.practice = practice  # nothing is stored or reported
        self.timeline = carried_on(saved)
        self.writer = PageWriter(context, saved.heading, len(saved.pages))
        self.news: list[News] = []  # judged, but not yet announced
        self.paused = False
        self.crowned = False  # the winner has been announced, and nothing has changed since
        self.awaiting: int | None = None  # a roll or a call may yet be reported from this time on
        self._context = context
        self._events: list[Event] = []
        self._throws: list[Throw] = []
        self._sensed: list[Sensed] = []
        self._call: tuple[Receipt, int] | None = None  # the last, and the throws before it

        stored = [event.at for page in pages_of(saved)[-1:] for event in page.events]
        begins = max([self.timeline.upto, *stored])
        self.last_edge = dict.fromkeys((*mice_of(saved.heading), BOWL), begins)
        self.origin = upto - begins - SECOND  # a second early, so that the first levels settle
        if saved.pages:
            self.add(Paused(begins))
        self.add(*(Edge(begins, name, context.levels.get(name, False)) for name in self.last_edge))
        # Inputs that are evidence for the referee, but that the table never waits for.
        rules, levels = self.timeline.setup.rules, context.levels
        outer = [OUTER[mouse] for mouse in mice_of(saved.heading)] if rules.look_ms else []
        self._witnesses = [*outer, *([MICROPHONE] if rules.caller == "voice" else [])]
        for name in self._witnesses:
            if name == MICROPHONE or levels.get(name) or saved.pages:
                self.add(Edge(begins, name, levels.get(name, False)))
        if saved.pages:
            self.add(Resumed(self.now))
        self.sense([], upto)

    @property
    def now(self) -> int:
        return self._context.now - self.origin

    @property
    def heading(self) -> Heading:
        return self.writer.heading

    def report(self, what: str, **fields: object) -> None:
        """Send an event to other people's programs. Call it once the table knows the same."""
        if not self.practice:
            self._context.cue(Happened(what, KEY, self.heading.id, fields))

    def relabel(self, family: Family) -> None:
        """Take up the family's present names. Someone who was forgotten plays on with none."""
        heading = self.writer.heading = family.labelled(self.heading)
        names = self.timeline.setup.names
        names.clear()
        names.update({player: name for player, name in heading.players.items() if name})

    def add(self, *events: Event) -> None:
        self._events += events
        self.timeline.add(events)

    def sense(self, events: Iterable[Edge | Lost | Heard], upto: int) -> list[Sensed]:
        """Judge up to `upto`, and return what the edges came to, on the box's clock."""
        for event in events:
            if event.input in self.last_edge:
                at = self.last_edge[event.input] = event.at - self.origin
                self.add(replace(event, at=at))
            elif event.input in self._witnesses:
                self.add(replace(event, at=event.at - self.origin))
        known = upto if self.awaiting is None else min(upto, self.awaiting)
        self._advance(max(known - self.origin, self.timeline.upto))
        self._strike_out_if_unheard()
        sensed, self._sensed = self._sensed, []
        shown = (each for each in sensed if each.input in self.last_edge or isinstance(each, Fault))
        return [replace(each, at=each.at + self.origin) for each in shown]

    def depend_on(self, call: Receipt) -> None:
        """The throw under way counts only if this call is heard to its end."""
        self._call = call, len(self.timeline.card.throws)

    def needs(self) -> int | None:
        needs = self.timeline.needs()
        if needs is None or (self.awaiting is not None and needs + self.origin > self.awaiting):
            return None
        return needs + self.origin

    def pause(self, at: int) -> None:
        if self.timeline.card.winners:
            return
        # The second is for a roll that was made by now, but is not yet judged.
        self.add(*dict.fromkeys([Paused(at), Paused(self.now)]))
        self.paused = True

    def resume(self) -> None:
        if self.paused:
            self.add(Resumed(self.now))
        self.paused = False

    def correct(self, correction: Correction) -> None:
        """Apply a correction. It takes effect at once if it is dated at the horizon."""
        corrected(self.timeline.card, correction)
        self._act_now(correction)

    def drop(self, player: str) -> None:
        self._act_now(Left(self.timeline.horizon, player))

    def end(self) -> None:
        self._act_now(Ended(self.timeline.horizon))

    def save(self) -> Script[None]:
        """Write what has been judged, and wait until it would outlive a power cut."""
        if self._events or self._throws:
            self.write_page()
        yield from self.writer.durable()

    def write_page(self, *, abandoned: bool = False) -> None:
        timeline = self.timeline
        page = Page(
            tuple(self._events), tuple(self._throws), timeline.upto, timeline.card.time_is_up
        )
        self._events, self._throws = [], []
        if not self.practice:
            self.writer.write(
                page, outcome_of(timeline, abandoned=abandoned, untold=not self.crowned)
            )

    def put_away(self, *, abandoned: bool = False) -> None:
        """Write the last page, unless nothing ever happened."""
        self.add(Paused(self.timeline.horizon))
        self._advance(self.timeline.upto)
        if self.timeline.card.throws or self.writer.pages:
            self.write_page(abandoned=abandoned)

    def _act_now(self, act: Correction | Left | Ended) -> None:
        self.add(act, Void(self.now, "corrected"))
        self._advance(self.timeline.upto)
        self.write_page()

    def _strike_out_if_unheard(self) -> None:
        """Void or undo a throw whose call failed, which may be noticed after its verdict."""
        if not (self._call and self._call[0].failed):
            return
        timeline, before = self.timeline, self._call[1]
        if timeline.open_throw:
            self.add(Void(timeline.horizon, "unheard"))
            self._advance(timeline.upto)
        elif timeline.busy:  # its roll has yet to be judged
            return
        elif any(not throw.undone for throw in timeline.card.throws[before : before + 1]):
            self._context.cue(Notice(_(CALLED_OFF["unheard"])))
            self.correct(Undone(timeline.horizon, before + 1))
        self._call = None

    def _advance(self, upto: int) -> None:
        for news in self.timeline.advance(upto):
            self.news.append(news)
            self.crowned = False
            if isinstance(news, Throw):
                self._throws.append(news)
        self._sensed += self.timeline.sensed
