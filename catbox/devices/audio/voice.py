"""Words to samples, for the speaker and for browsers alike."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from catbox.core.cues import Name, Word
from catbox.core.time import from_ms
from catbox.devices.audio.recordings import Recordings
from catbox.devices.audio.samples import Samples, frames_in, mixed, pause, silence
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import call_key, number_keys
from catbox.devices.audio.wav import from_clip, to_wav

CLIPS = Path(__file__).with_name("clips")
BETWEEN_WORDS_MS = 90
BELL = "fx_bell"


class Voice:
    """Any thread may use it. A first use can block: it may read a file or run espeak-ng."""

    def __init__(self, settings: SoundSettings) -> None:
        self._speaks_names = settings.names
        self._family = Recordings(settings.recordings)
        self._shipped = {path.stem: path for path in CLIPS.glob("*.wav")}

    def say(self, words: Iterable[Word]) -> Samples:
        sentence = silence(0)
        for sound in filter(None, map(self._word, words)):
            sentence += pause(BETWEEN_WORDS_MS) + sound if sentence else sound
        return sentence

    def call(self, number: int, bell_ms: float = 0) -> Samples:
        """Its first sample is its first audible one: time zero. A bell rings `bell_ms` later."""
        word = self._clip(call_key(number))
        return mixed(word, self._clip(BELL), frames_in(from_ms(bell_ms))) if bell_ms else word

    def say_wav(self, words: Iterable[Word]) -> bytes:
        return to_wav(self.say(words))

    def call_wav(self, number: int, bell_ms: float = 0) -> bytes:
        return to_wav(self.call(number, bell_ms))

    def problems(self) -> Iterator[str]:
        """A line for each of the family's recordings that cannot be used."""
        return self._family.problems(self._shipped.keys())

    def _word(self, word: Word) -> Samples:
        if isinstance(word, Name):
            return self._name(word) or self._clip(word.seat)
        if isinstance(word, int):
            return sum(map(self._clip, number_keys(word)), silence(0))
        return self._clip(word)

    def _name(self, player: Name) -> Samples | None:
        name = player.name or ""
        if not player.say and name.casefold() in ("", player.seat):
            return None
        recorded = self._family.name(name)
        if recorded or not self._speaks_names:
            return recorded
        from catbox.devices.audio.names import spoken

        return spoken(player.say or name)

    def _clip(self, key: str) -> Samples:
        """A key with no clip is left out: the rest of the sentence is still worth hearing."""
        if key not in self._shipped:
            return silence(0)
        return self._family.clip(key) or from_clip(self._shipped[key].read_bytes())


@lru_cache(maxsize=1)
def voice_of(settings: SoundSettings) -> Voice:
    """One voice for all outputs, so that each recording is read once."""
    return Voice(settings)
