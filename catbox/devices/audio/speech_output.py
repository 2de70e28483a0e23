"""What may be said, and in what order, whichever device says it."""

import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from catbox.core.cues import Calling, Cue, Hush, Notice, Say, Volume
from catbox.core.interfaces import Output
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND, from_ms
from catbox.devices.audio.samples import Samples, frames_in
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import HOURS
from catbox.devices.audio.voice import voice_of

STALE_CALL = 1 * SECOND
STALE_REMARK = 2 * SECOND
LONGEST_TURN = 8 * SECOND  # that a remark waits behind others


class Utterance(NamedTuple):
    samples: Samples
    receipt: Receipt
    is_call: bool
    asked: int = 0  # when its cue came, before any time went on making its samples
    bell: int = 0  # the frame at which a call's bell begins


class SpeechOutput(Output):
    """Keeps the queue. A subclass plays it in `tick`, and says whether it is `working`."""

    name = "voice"
    hears: tuple[type[Cue], ...] = (Say, Calling, Hush, Volume)

    def __init__(self, settings: SoundSettings) -> None:
        self.working = False
        self.trouble = ""  # why there is no sound, and its cure
        self._settings = settings
        self._latency = from_ms(settings.latency_ms)
        self._volume = min(settings.volume, settings.max_volume)
        self._waiting: deque[Utterance] = deque()

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._tell = tell
        self._voice = voice_of(self._settings)
        # All of them now, so that no number takes longer to fetch than another.
        self._calls = {hour: self._voice.call(hour) for hour in HOURS}
        self._voice.call(1, bell_ms=1)  # and the bell
        if self._settings.recordings:
            threading.Thread(target=self._check_recordings, name="recordings", daemon=True).start()

    def vouches(self, cue: Cue) -> bool:
        return self.working and self._volume > 0 and isinstance(cue, Say | Calling)

    def show(self, cue: Cue, now: int) -> None:
        match cue:
            case Volume(percent):
                self._volume = min(percent, self._settings.max_volume)
            case Hush():
                self._forget_waiting()
                self._fall_silent(now)
            case Calling(_, receipt) if receipt.signer != self.name:
                pass  # it is being called some other way, and ours would be a late echo
            case Calling(number, receipt, bell_ms) if self._is_fresh(receipt, now, STALE_CALL):
                self._forget_waiting()
                samples = self._voice.call(number, bell_ms) if bell_ms else self._calls[number]
                bell = frames_in(from_ms(bell_ms))
                self._waiting.append(Utterance(samples, receipt, True, now, bell))
            case Say(_, words, receipt) if self._is_fresh(receipt, now, STALE_REMARK):
                self._waiting.append(Utterance(self._voice.say(words), receipt, False))

    def _fall_silent(self, now: int) -> None:
        raise NotImplementedError

    def _next(self, now: int) -> Utterance | None:
        while self._waiting:
            utterance = self._waiting.popleft()
            patience = STALE_CALL if utterance.is_call else LONGEST_TURN
            if self._is_fresh(utterance.receipt, now, patience):
                return utterance
        return None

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
            self._fail(self._waiting.popleft().receipt)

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
            self._tell(Notice(f"{why} Until then, numbers are shown and not spoken."))

    def _in_order(self) -> None:
        self.working = True
        if self.trouble:
            self.trouble = ""
            self._tell(Notice("There is sound now."))

    def _check_recordings(self) -> None:
        for problem in self._voice.problems():
            self._tell(Notice(problem))
