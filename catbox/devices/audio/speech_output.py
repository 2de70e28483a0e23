"""What may be said, and in what order, whichever device says it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple, TypeVar

from catbox.core.cues import Calling, Cue, Hush, Language, Notice, Rerecorded, Say, Volume
from catbox.core.errors import quoted
from catbox.core.interfaces import Output
from catbox.core.items import Items
from catbox.core.language import _
from catbox.core.receipt import Receipt
from catbox.core.time import MS, SECOND, from_ms
from catbox.devices.audio.samples import Samples, frames_in
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import HOURS
from catbox.devices.audio.voice import Voice

STALE_CALL = 1 * SECOND
STALE_REMARK = 2 * SECOND
LONGEST_TURN = 8 * SECOND  # that a remark waits behind others
WATCH = 20 * MS  # between looks at what cannot wake us, such as words that are being made
GRACE = 20 * MS  # for words to be made without a second look, as those said before are

T = TypeVar("T")


class Utterance(NamedTuple):
    made: Future[Samples]
    receipt: Receipt
    is_call: bool
    asked: int = 0  # when its cue came, before any time went on making its samples
    bell: int = 0  # the frame at which a call's bell begins

    @property
    def samples(self) -> Samples:
        return self.made.result()


class SpeechOutput(Output):
    """Keeps the queue. A subclass plays it in `tick`, and says whether it is `working`."""

    name = "voice"
    hears: tuple[type[Cue], ...] = (Say, Calling, Hush, Volume, Language, Rerecorded)

    def __init__(
        self, settings: SoundSettings, data: Path | None = None, items: Items | None = None
    ) -> None:
        self.working = False
        self.trouble = ""  # why there is no sound, and its cure
        self._settings, self._data, self._items = settings, data, items
        self._latency, self.maybe_late = 0, False
        self._volume = min(settings.volume, settings.max_volume)
        self._waiting: deque[Utterance] = deque()
        self._calls: Future[dict[int, Samples]] = Future()
        # The card must be fed while espeak-ng or the journal is waited for.
        self._maker = ThreadPoolExecutor(1, "words")
        self._told: set[str] = set()

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell
        self._take_voice()

    def will_sign(self, cue: Cue) -> bool:
        can_say = isinstance(cue, Say) or (isinstance(cue, Calling) and self._calls.done())
        return self.working and self._volume > 0 and can_say

    def show(self, cue: Cue, now: int) -> None:
        voice = self._voice
        if isinstance(cue, Say | Calling) and cue.receipt.signer == self.name:
            cue.receipt.maybe_late = self.maybe_late
        match cue:
            case Volume(percent):
                self._volume = min(percent, self._settings.max_volume)
            case Language() | Rerecorded():
                self._take_voice()
            case Hush():
                self._forget_waiting()
                self._fall_silent(now)
            case Calling(_, receipt) if receipt.signer != self.name:
                pass  # it is being called some other way, and ours would be a late echo
            case Calling(_, receipt) if not self._calls.done():
                receipt.fail()  # the language changed after we had promised to sign
            case Calling(number, receipt, bell_ms) if self._is_fresh(receipt, now, STALE_CALL):
                self._forget_waiting()
                call = self._calls.result()[number]
                samples = self._make(lambda: voice.with_bell(call, bell_ms, cue.bell), slow=False)
                bell = frames_in(from_ms(bell_ms))
                self._waiting.append(Utterance(samples, receipt, True, now, bell))
            case Say(_, words, receipt) if self._is_fresh(receipt, now, STALE_REMARK):
                samples = self._make(lambda: voice.say(words), slow=voice.may_wait(words))
                self._waiting.append(Utterance(samples, receipt, False))

    def _use(self, device: str, may_be_late: bool) -> None:
        """Take up a speaker. A lag that was measured on another one says nothing of it."""
        named, ms = self._settings.latency_device, self._settings.latency_ms
        is_measured = named == device if named else ms > 0
        self._latency = from_ms(ms) if is_measured else 0
        self.maybe_late = may_be_late and not is_measured
        if self.maybe_late:
            self._tell_once(
                _(
                    "The speaker {device} may be late, so the box cannot rule on guesses. "
                    "Plug in a USB speaker, or measure this one with `catbox calibrate --save`.",
                    device=quoted(device),
                )
            )

    def _tell_once(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._tell(Notice(text))

    def _take_voice(self) -> None:
        """All the calls are made now, so that no number takes longer to fetch than another."""
        voice = self._voice = Voice(self._settings, self._data, self._items)
        self._calls.cancel()
        self._calls = self._make(lambda: self._calls_of(voice), slow=voice.may_wait())

    def _calls_of(self, voice: Voice) -> dict[int, Samples]:
        if lack := voice.lack():
            self._tell_once(lack)
        voice.call(1, bell_ms=1)  # so that the bell has been read too
        return {hour: voice.call(hour) for hour in HOURS}

    def _make(self, work: Callable[[], T], *, slow: bool) -> Future[T]:
        if slow:
            made = self._maker.submit(work)
            wait([made], GRACE / SECOND)
        else:
            made = Future()
            made.set_result(work())
        return made

    def _fall_silent(self, now: int) -> None:
        raise NotImplementedError

    def _next(self, now: int) -> Utterance | None:
        while self._waiting:
            made, receipt, is_call, *_rest = self._waiting[0]
            if not self._is_fresh(receipt, now, STALE_CALL if is_call else LONGEST_TURN):
                self._waiting.popleft().made.cancel()
            elif made.done():
                return self._waiting.popleft()
            else:
                break
        return None

    def _is_being_made(self) -> bool:
        return bool(self._waiting) and not self._waiting[0].made.done()

    def _call_is_waiting(self) -> bool:
        return bool(self._waiting) and self._waiting[0].is_call

    def _is_fresh(self, receipt: Receipt, now: int, patience: int) -> bool:
        """Fails the receipt of a cue that must not be started."""
        if self._volume and not receipt.cancelled and now - receipt.issued <= patience:
            return True
        self._fail(receipt)
        return False

    def _forget_waiting(self) -> None:
        while self._waiting:
            waiting = self._waiting.popleft()
            waiting.made.cancel()
            self._fail(waiting.receipt)

    def _fail(self, receipt: Receipt) -> None:
        """Only our own promise is ours to break: a browser may be speaking this one."""
        if receipt.signer == self.name:
            receipt.fail()

    def _give_up(self, receipt: Receipt) -> None:
        """When the game itself asks for quiet, a number that was heard stays heard."""
        if receipt.at is None:
            self._fail(receipt)

    def _out_of_order(self, why: str) -> None:
        self.working = False
        self._forget_waiting()
        if not self.trouble:
            self.trouble = why
            meanwhile = _("Until then, numbers are shown and not spoken.")
            self._tell(Notice(f"{why} {meanwhile}"))

    def _in_order(self) -> None:
        self.working = True
        if self.trouble:
            self.trouble = ""
            self._tell(Notice(_("There is sound now.")))
