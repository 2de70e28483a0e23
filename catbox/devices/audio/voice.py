"""Words to samples, for the speaker and for browsers alike."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from catbox.core.cues import Name, Word
from catbox.core.language import ENGLISH, _, current
from catbox.core.time import from_ms
from catbox.devices.audio import espeak, names, rendered
from catbox.devices.audio.own_voice import OwnVoice
from catbox.devices.audio.recordings import Recordings
from catbox.devices.audio.samples import Samples, frames_in, mixed, pause, silence
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import LARGEST, call_key, clip_words, is_call, number_keys
from catbox.devices.audio.wav import from_clip, to_wav

CLIPS = Path(__file__).with_name("clips")
SCRIPT = CLIPS / "script.json"  # every game's lines, which the clips were rendered from
BETWEEN_WORDS_MS = 90
BELL = "fx_bell"


class Voice:
    """Speaks the language in which it was made. Any thread may use it, and any use can block.

    A clip is the first there is of: the family's, the rendered one, espeak-ng's, the English one.
    """

    def __init__(self, settings: SoundSettings, data: Path | None = None) -> None:
        self.language = current()
        self.script = clip_words(json.loads(SCRIPT.read_bytes()))
        self._speaks_names = settings.names
        self._own = OwnVoice(data) if data else None
        self._family = Recordings(settings.recordings)
        self._rendered = rendered.in_use(data, self.language) if data else None
        self._shipped = {path.stem: path for path in CLIPS.glob("*.wav")}

    def say(self, words: Iterable[Word]) -> Samples:
        sentence = silence(0)
        for sound in filter(None, map(self._word, words)):
            sentence += pause(BETWEEN_WORDS_MS) + sound if sentence else sound
        return sentence

    def call(self, number: int, bell_ms: float = 0) -> Samples:
        """Its first sample is its first audible one: time zero. A bell rings `bell_ms` later."""
        return self.with_bell(self._clip(call_key(number)), bell_ms)

    def with_bell(self, call: Samples, bell_ms: float) -> Samples:
        return mixed(call, self._clip(BELL), frames_in(from_ms(bell_ms))) if bell_ms else call

    def say_wav(self, words: Iterable[Word]) -> bytes:
        return to_wav(self.say(words))

    def call_wav(self, number: int, bell_ms: float = 0) -> bytes:
        return to_wav(self.call(number, bell_ms))

    def may_synthesize(self, words: Iterable[Word] = ()) -> bool:
        """Might these words, or the calls, have to wait for espeak-ng?"""
        named = any(isinstance(word, Name) and (word.name or word.say) for word in words)
        return named or self.language != ENGLISH

    def lack(self) -> str:
        """Why it speaks English in place of its language, and the cure. Empty if it does not."""
        if self.language == ENGLISH or self._has_language:
            return ""
        if not espeak.program():
            return _("The voice is English until you install espeak-ng and restart the box.")
        command = f"catbox voice {self.language}"
        return _(
            "The voice is English, since espeak-ng lacks this language. Run `{command}`.",
            command=command,
        )

    def problems(self) -> Iterator[str]:
        """A line for each of the family's recordings that cannot be used."""
        return self._family.problems(self._shipped.keys() | self.script.keys())

    @cached_property
    def _espeak_voice(self) -> str | None:
        return None if self.language == ENGLISH else espeak.voice_for(self.language)

    @property
    def _has_language(self) -> bool:
        return self.language != ENGLISH and bool(self._rendered or self._espeak_voice)

    def _word(self, word: Word) -> Samples:
        if isinstance(word, Name):
            return self._name(word) or self._clip(word.seat)
        return self._number(word) if isinstance(word, int) else self._clip(word)

    def _name(self, player: Name) -> Samples | None:
        name = player.name or ""
        if name and self._own and (own := self._own.name(name)):
            return own
        if not player.say and name.casefold() in ("", player.seat):
            return None
        recorded = self._family.name(name)
        if recorded or not self._speaks_names:
            return recorded
        if not self._espeak_voice:
            return names.spoken(player.say or name)
        letters = names.script_of(self.script[call_key(1)])
        return names.spoken(player.say or name, self._espeak_voice, letters)

    def _number(self, number: int) -> Samples:
        if not (self._has_language and 0 <= number <= LARGEST):
            return sum(map(self._clip, number_keys(number)), silence(0))
        whole = self._family.clip(f"number_{number}") or self._made(str(number))
        if whole or number < 10:
            return whole or self._clip(f"number_{number}")
        return self.say(map(int, str(number)))  # a rendered voice, with no espeak-ng for the rest

    def _clip(self, key: str) -> Samples:
        """A key with no clip is left out: the rest of the sentence is still worth hearing."""
        words, shipped = self.script.get(key), self._shipped.get(key)
        if not (words or shipped):
            return silence(0)
        return (
            (self._own and self._own.get(self.language, key))
            or self._family.clip(key)
            or (self._made(words, is_call(key)) if words else None)
            or (from_clip(shipped.read_bytes()) if shipped else silence(0))
        )

    def _made(self, words: str, is_call: bool = False) -> Samples | None:
        if self._rendered and (natural := self._rendered.clip(words, is_call)):
            return natural
        voice = self._espeak_voice
        return espeak.said(words, voice, is_call=is_call) if voice else None


def voice_of(settings: SoundSettings, data: Path | None = None) -> Voice:
    """The voice for the language of the moment. All outputs share it, and what it has read."""
    return _voice_of(settings, data, current())


@lru_cache(maxsize=1)
def _voice_of(settings: SoundSettings, data: Path | None, _language: str) -> Voice:
    return Voice(settings, data)
