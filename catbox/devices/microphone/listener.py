"""From a stream of sound to `Heard` events. Live play and a recording both come here."""

from collections import deque
from collections.abc import Callable, Iterator
from math import exp

import numpy as np

from catbox.core.inputs import Heard
from catbox.core.time import MS
from catbox.devices.microphone.learning import MOST_OTHERS, Learnt, features_of
from catbox.devices.microphone.recogniser import Recogniser
from catbox.devices.microphone.weights import Numbers
from catbox.devices.microphone.words import Sound, Word, WordFinder

MERE_TALK, LIKE_A_CALL = -3.5, -2  # of `Word.called`
ONE_WORD = 300 * MS  # sounds closer than this may be two parts of one word


class Listener:
    """Keeps under a second of sound, besides the words that wait to be recognised."""

    def __init__(
        self,
        recogniser: Recogniser,
        time_of: Callable[[int], int],
        is_ours: Callable[[int], bool] = lambda at: False,
        *,
        in_english: bool = True,
        learnt: Learnt | None = None,
    ) -> None:
        """`time_of` dates a frame, and `is_ours` says whether the box was speaking at a time."""
        self._recogniser, self._time_of, self._is_ours = recogniser, time_of, is_ours
        self._in_english, self._learnt = in_english, learnt or Learnt()
        self._finder = WordFinder()
        self._recent: deque[tuple[int, Numbers]] = deque(maxlen=MOST_OTHERS)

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
                yield self._recognise(at, word)

    def taught(self, one: int | None) -> Learnt:
        """What is known of this Cat if "One" began at that time, so that no earlier word was it."""
        for at, features in self._recent:
            if one is not None and abs(at - one) < 10 * MS:
                others = [other for began, other in self._recent if began < one - ONE_WORD]
                return self._learnt.taught(features, others[-MOST_OTHERS // 4 :])
        return self._learnt

    def _recognise(self, at: int, word: Word) -> Heard:
        if word.called < MERE_TALK:
            return Heard(at, 0, 1.0)
        features = features_of(word.sound, self._recogniser.states(word.sound))
        self._recent.append((at, features))
        english = self._recogniser.in_english(word) if self._in_english else None
        return judged(
            at, word.called, english, self._learnt.likeness(features), self._learnt.is_sure
        )


def judged(
    at: int,
    called: float,
    english: tuple[float, int | None] | None,
    likeness: float | None,
    is_sure: bool,
) -> Heard:
    """Puts together what the model and the learning make of a word.

    Outside English, no word is called another number until the learning is sure of this Cat.
    """
    odds, number = english or (-float(np.logaddexp(0, -called)), 0)
    learnt = 0 if likeness is None else min(max(15 * (likeness - 0.38), -5 if is_sure else -1), 4)
    odds += learnt * (0.6 if english else 1)
    one = round(1 / (1 + exp(-max(odds, -20))), 3)
    if one > 0.5:
        return Heard(at, 1, one)
    is_unnamed = is_sure and number == 0 and called >= LIKE_A_CALL
    return Heard(at, None if is_unnamed else number, round(1 - one, 3))
