"""From a stream of sound to `Heard` events. Live play and a recording both come here."""

from collections.abc import Callable, Iterator

import numpy as np

from catbox.core.inputs import Heard
from catbox.devices.microphone.recogniser import Recogniser
from catbox.devices.microphone.words import Sound, WordFinder


class Listener:
    """Keeps under a second of sound, besides the words that wait to be recognised."""

    def __init__(
        self,
        recogniser: Recogniser,
        time_of: Callable[[int], int],
        is_ours: Callable[[int], bool] = lambda at: False,
    ) -> None:
        """`time_of` dates a frame, and `is_ours` says whether the box was speaking at a time."""
        self._recogniser, self._time_of, self._is_ours = recogniser, time_of, is_ours
        self._finder = WordFinder()

    @property
    def backlog(self) -> int:
        return len(self._finder.words)

    @property
    def upto(self) -> int:
        """No word before this is still to be told."""
        finder = self._finder
        return self._time_of(finder.words[0].start if finder.words else finder.settled)

    def add(self, sound: Sound) -> None:
        self._finder.add(np.clip(np.nan_to_num(sound), -1, 1))

    def finish(self) -> None:
        self._finder.finish()

    def heard(self) -> Iterator[Heard]:
        """The words so far. Each takes a while, and the caller may stop after any."""
        while self._finder.words:
            word = self._finder.words.popleft()
            if not self._is_ours(at := self._time_of(word.start)):
                yield Heard(at, *self._recogniser.recognise(word))
