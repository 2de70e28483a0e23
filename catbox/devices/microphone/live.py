"""The microphone in play: an output that is told when to listen, and a source of what it heard."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from catbox.core import language
from catbox.core.cues import Calling, Cue, Forgotten, Happened, Learn, Listen, Notice, Say
from catbox.core.errors import Refusal
from catbox.core.inputs import MICROPHONE, SEATS, Drained, Edge, Heard
from catbox.core.interfaces import Output, Source
from catbox.core.items import Items
from catbox.core.language import ENGLISH, _
from catbox.core.receipt import Receipt
from catbox.core.time import MS, NEVER, SECOND
from catbox.devices.microphone.model import extra, load_recogniser
from catbox.devices.microphone.settings import MicrophoneSettings

if TYPE_CHECKING:
    from catbox.devices.microphone.capture import Capture
    from catbox.devices.microphone.learning import Learnt
    from catbox.devices.microphone.listener import Listener
    from catbox.devices.microphone.recogniser import Recogniser

READ_EVERY = 30 * MS
ECHO = 200 * MS  # of the box's own voice
LONGEST_CALL = 2 * SECOND  # with its bell; a call is signed as it starts
LONGEST_BACKLOG = 100  # words
MOST_CATS = 8  # that are held in memory


class Words(Source):
    """Holds the watermark back until the sound before it has been understood."""

    name = MICROPHONE

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wake: Callable[[], None] = lambda: None
        self._events: list[Edge | Heard] = []
        self._upto = NEVER
        self._promised = -NEVER
        self._wanted = NEVER

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        self._wake = wake
        return ()

    def drain(self, now: int) -> Drained:
        with self._lock:
            events, self._events = self._events, []
            self._promised = max(self._promised, min(self._upto, now + 1))
            return Drained(events, self._promised)

    def ready_at(self, upto: int) -> int | None:
        with self._lock:
            if upto <= self._upto:
                return upto
            self._wanted = upto
            return None

    def tell(self, events: Sequence[Edge | Heard], upto: int) -> None:
        with self._lock:
            self._events += [replace(event, at=max(event.at, self._promised)) for event in events]
            self._upto = upto
            if not events and upto < self._wanted:
                return
            self._wanted = NEVER
        self._wake()


class _Speech(Struct):
    """Something that the box has been asked to say."""

    receipt: Receipt
    lasts: int  # after it is signed
    dropped: int = NEVER  # when it was seen to have failed, or to be no longer wanted

    def covers(self, at: int) -> bool:
        signed = self.receipt.at
        end = self.dropped if signed is None else signed + self.lasts
        return self.receipt.issued <= at <= end + ECHO


class Cats:
    """What has been learnt of each Cat. A person's is kept as their item `cat/ID/LANGUAGE`."""

    def __init__(self, items: Items | None) -> None:
        self._items = items
        self._known: dict[tuple[str, str], Learnt] = {}

    def get(self, cat: str, language: str) -> "Learnt":
        from catbox.devices.microphone.learning import Learnt

        learnt = self._known.pop((cat, language), None)
        if not learnt and self._items and cat not in SEATS:
            with suppress(Refusal):  # it can be learnt again
                learnt = Learnt.loaded(self._items.get(f"cat/{cat}/{language}"))
        self._known = dict([*self._known.items()][-MOST_CATS:])
        return self._known.setdefault((cat, language), learnt or Learnt())

    def keep(self, cat: str, language: str, learnt: "Learnt") -> None:
        if not cat or learnt is self._known.get((cat, language)):
            return
        self._known[cat, language] = learnt
        if self._items and cat not in SEATS:
            with suppress(Refusal):  # the journal reports a full disk
                self._items.put(f"cat/{cat}/{language}", learnt.item(), cat)

    def doubt_the_nameless(self) -> None:
        """They are known by their seats, which others may have taken."""
        self._known |= {key: it.doubted() for key, it in self._known.items() if key[0] in SEATS}

    def forget(self, cat: str) -> None:
        """The journal erases their items too, but one may have been on its way there."""
        self._known = {key: learnt for key, learnt in self._known.items() if key[0] != cat}
        if self._items:
            with suppress(Refusal):
                for key in self._items.keys(f"cat/{cat}/"):
                    self._items.delete(key)


class Microphone(Output):
    """The device is open only during a throw, and no sound outlives the word that it is in."""

    name = MICROPHONE
    hears = (Listen, Learn, Forgotten, Happened, Say, Calling)

    def __init__(self, settings: MicrophoneSettings, items: Items | None = None) -> None:
        self.source = Words()
        self._settings, self._cats = settings, Cats(items)
        self._cat = self._language = ""
        self._last: Listener | None = None  # of the latest throw, which may yet be learnt from
        self._recogniser: Recogniser | Refusal | None = None
        self._open: tuple[Capture, Listener] | None = None
        self._receipt: Receipt | None = None  # to be signed when the first sound comes
        self._speeches: deque[_Speech] = deque(maxlen=32)
        self._hearing = False
        self._complaint = ""

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell

    def will_sign(self, cue: Cue) -> bool:
        return isinstance(cue, Listen)

    def show(self, cue: Cue, now: int) -> None:
        match cue:
            case Say(receipt=receipt) | Calling(receipt=receipt) if receipt.promised:
                lasts = LONGEST_CALL if isinstance(cue, Calling) else 0
                self._speeches.append(_Speech(receipt, lasts))
            case Listen(on, receipt, cat):
                self._finish(now)
                if on:
                    self._receipt, self._cat, self._last = receipt, cat, None
                else:
                    receipt.sign(now)
            case Learn(one) if self._last:
                self._cats.keep(self._cat, self._language, self._last.taught(one))
            case Happened(type="game_started"):
                self._cats.doubt_the_nameless()
            case Forgotten(people):
                for each in people:
                    self._cats.forget(each.id)
                    self._last = None if each.id == self._cat else self._last

    def tick(self, now: int) -> int | None:
        for speech in self._speeches:
            if speech.receipt.failed or speech.receipt.cancelled:
                speech.dropped = min(speech.dropped, now + 500 * MS)  # the card holds some
        try:
            if self._open:
                return self._listen(*self._open, now)
            if self._receipt:
                return self._start(now)
        except Refusal as refusal:
            meanwhile = _("Until then, the Cat's numbers are not checked.")
            self._give_up(now, f"{refusal} {meanwhile}")
        return None

    def close(self) -> None:
        self._go_deaf(-NEVER)

    def _start(self, now: int) -> int:
        with extra():
            from catbox.devices.microphone.capture import Capture
            from catbox.devices.microphone.listener import Listener

        if self._recogniser is None:
            Capture(self._settings.device, now).close()  # with no microphone, download nothing
            try:
                self._recogniser = load_recogniser(self._settings)
            except Refusal as refusal:  # a download that fails is not tried at every throw
                self._recogniser = refusal
            return now  # that took a while, so come back with the right time
        if isinstance(self._recogniser, Refusal):
            raise self._recogniser.with_traceback(None)
        self._language = language.current()
        learnt, in_english = self._cats.get(self._cat, self._language), self._language == ENGLISH
        capture = Capture(self._settings.device, now)
        self._last = Listener(
            self._recogniser, capture.time_of, self._is_ours, in_english=in_english, learnt=learnt
        )
        self._open = capture, self._last
        return now

    def _listen(self, capture: "Capture", listener: "Listener", now: int) -> int:
        """One word at a time, so that the card is read between them however slow they are."""
        listener.add(capture.read(now))
        if listener.backlog > LONGEST_BACKLOG:
            raise Refusal(_("This computer is too slow to keep up with the room. Quieten it."))
        if capture.frames:
            events: list[Edge | Heard] = [] if self._hearing else [Edge(now, MICROPHONE, True)]
            events += islice(listener.heard(), 1)
            self.source.tell(events, listener.upto)
            self._hearing, self._complaint = True, ""
            if self._receipt:
                self._receipt.sign(now)
                self._receipt = None
        return now if listener.backlog else now + READ_EVERY

    def _finish(self, now: int) -> None:
        """A pause must not lose the word that a bowl has just answered."""
        if self._open and self._open[0].frames:
            self.tick(now)
        if self._open and self._open[0].frames:
            self._open[1].finish()
            self.source.tell(list(self._open[1].heard()), NEVER)
        self._let_go()

    def _give_up(self, now: int, complaint: str) -> None:
        """Until the next throw, which tries again but does not complain again."""
        self._go_deaf(now)
        if complaint != self._complaint:
            self._complaint = complaint
            self._tell(Notice(complaint))

    def _go_deaf(self, now: int) -> None:
        """Dated from the first sound that was not understood, so that it costs nobody."""
        listening = self._open and self._open[0].frames
        since = self._open[1].upto if self._open and listening else now
        self.source.tell([Edge(since, MICROPHONE, False)] if self._hearing else [], NEVER)
        self._hearing = False
        self._let_go()

    def _let_go(self) -> None:
        if self._receipt:
            self._receipt.fail()
        was_open, self._open, self._receipt = self._open, None, None
        if was_open:
            was_open[0].close()

    def _is_ours(self, at: int) -> bool:
        return any(speech.covers(at) for speech in self._speeches)
