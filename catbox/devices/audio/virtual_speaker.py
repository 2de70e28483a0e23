"""A voice for the virtual clock. It makes no sound, but takes as long as a sound card would.

It goes by the English clips whatever the language, so that a seed gives the same game.
"""

from collections.abc import Callable
from concurrent.futures import Future

from catbox.core.language import in_english
from catbox.core.receipt import Receipt
from catbox.core.time import MS
from catbox.devices.audio.samples import length_of
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.speech_output import SpeechOutput, T

# As the ALSA speaker has them.
LEAD_MS, BREATH_MS = 350, 100


class VirtualSpeaker(SpeechOutput):
    def __init__(self, settings: SoundSettings) -> None:
        super().__init__(settings)
        self.working = True
        self._free_from = 0
        self._to_sign: dict[Receipt, int] = {}

    def tick(self, now: int) -> int | None:
        while utterance := self._next(now):
            if utterance.is_call:  # it cuts off any remark
                start = now + (LEAD_MS + BREATH_MS) * MS
            else:
                start = max(now + LEAD_MS * MS, self._free_from)
            end = start + length_of(len(utterance.samples))
            self._free_from = end + BREATH_MS * MS
            self._to_sign[utterance.receipt] = start if utterance.is_call else end
        for receipt, at in list(self._to_sign.items()):
            if at <= now:
                receipt.sign(self._to_sign.pop(receipt))
        return min(self._to_sign.values(), default=None)

    def _take_voice(self) -> None:
        with in_english():
            super()._take_voice()

    def _make(self, work: Callable[[], T], *, slow: bool) -> Future[T]:
        return super()._make(work, slow=False)  # the virtual clock would not wait

    def _fall_silent(self, now: int) -> None:
        for receipt in self._to_sign:
            self._give_up(receipt)
        self._to_sign, self._free_from = {}, 0
