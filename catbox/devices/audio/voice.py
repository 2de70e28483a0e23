"""Words to samples, for the speaker and for browsers alike."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from msgspec import json

from catbox.core.catalogue import kinds
from catbox.core.cues import Name, Word
from catbox.core.files import write_durably
from catbox.core.items import Items
from catbox.core.language import ENGLISH, _, current
from catbox.core.time import from_ms
from catbox.devices.audio import espeak
from catbox.devices.audio.recordings import FOLDER, FOLDER_NAMES, NAMES, Recordings
from catbox.devices.audio.samples import Samples, frames_in, from_wav, mixed, pause, silence, to_wav
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import (
    LARGEST,
    call_key,
    clip_words,
    is_call,
    number_keys,
)

CLIPS = Path(__file__).with_name("clips")
SCRIPT = CLIPS / "script.json"  # the lines that the clips were rendered from
BETWEEN_WORDS_MS = 90
BELL = "fx_bell"
FINISHED = "finished"  # the file that marks the rendered voice in use


class Voice:
    """Speaks with the language and recordings that it began with. It is thread-safe, and can block.

    A clip is the first there is of: the family's, the rendered one, espeak-ng's, the English one.
    """

    def __init__(
        self, settings: SoundSettings, data: Path | None = None, items: Items | None = None
    ) -> None:
        self.language, self._settings = current(), settings
        self._recordings = Recordings(items) if items else None
        self._rendered = Rendered.in_use(data, self.language) if data else None
        self._script = _script() if self._rendered or self.language != ENGLISH else {}

    def say(self, words: Iterable[Word]) -> Samples:
        sentence = silence(0)
        for sound in filter(None, map(self._word, words)):
            sentence += pause(BETWEEN_WORDS_MS) + sound if sentence else sound
        return sentence

    def call(self, number: int, bell_ms: float = 0) -> Samples:
        """Its first sample is its first audible one: time zero. A bell rings `bell_ms` later."""
        return self.with_bell(self._clip(call_key(number)), bell_ms)

    def with_bell(self, call: Samples, bell_ms: float, bell: str = BELL) -> Samples:
        return mixed(call, self._bells[bell], frames_in(from_ms(bell_ms))) if bell_ms else call

    def say_wav(self, words: Iterable[Word]) -> bytes:
        return to_wav(self.say(words))

    def call_wav(self, number: int, bell_ms: float = 0) -> bytes:
        return to_wav(self.call(number, bell_ms))

    def may_wait(self, words: tuple[Word, ...] = ()) -> bool:
        """Might these words, or the calls, have to wait for the journal or for espeak-ng?"""
        names = (word for word in words if isinstance(word, Name) and (word.name or word.say))
        unshipped = (word for word in words if isinstance(word, str) and word not in _shipped())
        return bool(self._recordings or self.language != ENGLISH or any(names) or any(unshipped))

    def lack(self) -> str:
        """Why it speaks English in place of its language, and the cure. Empty if it does not."""
        if self.language == ENGLISH or self._has_language:
            return ""
        if not espeak.program():
            return _("The voice is English until you install espeak-ng and restart the box.")
        return _(
            "The voice is English, since espeak-ng lacks this language. Run `{command}`.",
            command=f"catbox voice {self.language}",
        )

    @cached_property
    def _bells(self) -> dict[str, Samples]:
        return {key: self._clip(key) for key in (BELL, "fx_bowl")}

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

    def _recorded(self, key: str, shelf: str, folder: str = FOLDER) -> Samples | None:
        """What was kept from the page, or else came from the folder, while one is set."""
        if not (key and (store := self._recordings)):
            return None
        return store.get(shelf, key) or (
            store.get(folder, key) if self._settings.recordings else None
        )

    def _name(self, player: Name) -> Samples | None:
        recorded, name = self._recorded(player.person, NAMES, FOLDER_NAMES), player.name or ""
        is_nameless = not player.say and name.casefold() in ("", player.seat)
        if recorded or is_nameless or not self._settings.names:
            return recorded
        if not self._espeak_voice:
            return espeak.name_said(player.say or name)
        letters = espeak.script_of(self._script[call_key(1)])
        return espeak.name_said(player.say or name, self._espeak_voice, letters)

    def _number(self, number: int) -> Samples:
        if not (self._has_language and 0 <= number <= LARGEST):
            return sum(map(self._clip, number_keys(number)), silence(0))
        whole = self._recorded(f"number_{number}", self.language) or self._made(str(number))
        if whole or number < 10:
            return whole or self._clip(f"number_{number}")
        return self.say(map(int, str(number)))  # a rendered voice, with no espeak-ng for the rest

    def _clip(self, key: str) -> Samples:
        """A key with no words is left out: the rest of the sentence is still worth hearing."""
        if recorded := self._recorded(key, self.language):
            return recorded
        words = self._script.get(key, "")
        if key in _shipped():
            return self._made(words, is_call(key)) or from_wav((CLIPS / f"{key}.wav").read_bytes())
        words = words or _games_words().get(key, "")  # a game from another package has no clips
        return self._made(words) or (espeak.said(words, ENGLISH) if words else silence(0))

    def _made(self, words: str, is_call: bool = False) -> Samples | None:
        if words and self._rendered and (natural := self._rendered.clip(words, is_call)):
            return natural
        voice = self._espeak_voice
        return espeak.said(words, voice, is_call=is_call) if words and voice else None


class Rendered:
    """The clips that `catbox voice` has made for one language with one Piper voice.

    A clip's file is named by a hash of its words, so one whose words have changed is not found.
    Names are never rendered.
    """

    def __init__(self, data: Path, language: str, name: str) -> None:
        self.folder = data / "voices" / language / name

    @classmethod
    def in_use(cls, data: Path, language: str) -> "Rendered | None":
        with suppress(OSError):
            for mark in (data / "voices" / language).glob(f"*/{FINISHED}"):
                return cls(data, language, mark.parent.name)
        return None

    def clip(self, words: str, is_call: bool) -> Samples:
        with suppress(OSError):
            return from_wav(self._path(words, is_call).read_bytes())
        return silence(0)

    def keep(self, words: str, is_call: bool, samples: Samples) -> None:
        write_durably(self._path(words, is_call), to_wav(samples))

    def finish(self, wanted: set[tuple[str, bool]]) -> None:
        """Put it to use, in place of any other, and clear away the clips that are not `wanted`."""
        for path in {*self.folder.iterdir()} - {self._path(*clip) for clip in wanted}:
            if path.name != FINISHED:
                path.unlink()
        write_durably(self.folder / FINISHED, b"")
        for other in self.folder.parent.iterdir():
            if other != self.folder and other.is_dir():
                shutil.rmtree(other)

    def _path(self, words: str, is_call: bool) -> Path:
        from hashlib import sha256  # brings in OpenSSL, which the shipped voice does without

        digest = sha256(words.encode()).hexdigest()[:20]
        return self.folder / f"{'call' if is_call else 'line'}-{digest}.wav"


def clip_keys() -> set[str]:
    """Every clip that a recording may replace."""
    return {*_shipped(), *_script(), *_games_words()}


@cache
def _shipped() -> frozenset[str]:
    return frozenset(path.stem for path in CLIPS.iterdir() if path.suffix == ".wav")


def _script() -> dict[str, str]:
    return clip_words(json.decode(SCRIPT.read_bytes()))


def _games_words() -> dict[str, str]:
    return clip_words({key: line for kind in kinds().values() for key, line in kind.lines.items()})
