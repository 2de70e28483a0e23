"""How late the speaker is: beep, and compare the card's word for when with a microphone's."""

import cmath
import math
import time
from array import array
from contextlib import closing
from itertools import accumulate, cycle
from statistics import median
from typing import NamedTuple

from catbox.core.errors import Refusal, quoted
from catbox.core.time import MS, to_ms
from catbox.devices.audio.card import Card, FrameClock
from catbox.devices.audio.finding import open_pcm
from catbox.devices.audio.libasound import AlsaError, Pcm, Underrun
from catbox.devices.audio.samples import (
    FULL_SCALE,
    RATE,
    Samples,
    frames_in,
    length_of,
    pause,
    silence,
)
from catbox.devices.audio.settings import LONGEST_LATENCY_MS

BEEPS = 7
ENOUGH = 5
AGREEMENT_MS = 10
CYCLE = 8  # frames, so 2 kHz: the smallest speaker can make it
BEEP = array(
    "h", [round(FULL_SCALE / 2 * math.sin(2 * math.pi * n / CYCLE)) for n in range(10 * CYCLE)]
)
EARLIEST, LATEST = -50 * MS, (LONGEST_LATENCY_MS + 100) * MS


class Latency(NamedTuple):
    ms: float
    spread_ms: float
    beeps: int


def measure(speaker: str | None, microphone: str | None) -> tuple[str, Latency]:
    """The device that was measured, and how late it is."""
    with (
        closing(open_pcm(microphone, capture=True)) as ear,
        closing(Card(open_pcm(speaker), time.monotonic_ns())) as card,
    ):
        if not card.keeps_time:
            raise Refusal(f"The sound device {quoted(card.name)} has no clock. Name a real card.")
        try:
            return card.name, agreed(_delays(card, ear))
        except Underrun:
            raise Refusal("The sound broke up. Close other programs and try again.") from None
        except AlsaError as error:
            raise Refusal(f"The microphone is lost: {error}. Plug it in again.") from error


def _delays(card: Card, ear: Pcm) -> list[float]:
    heard, clock = silence(0), FrameClock()
    track, starts = pause(1200), []  # a television takes a second to wake
    for number in range(BEEPS):
        starts.append(card.written + len(track))
        track += BEEP + pause(700 + 23 * number)  # uneven, so that a ticking clock is not us
    end, first = card.written + len(track), card.written
    track += pause(2000)
    expected = []  # the microphone's frame at which the card says that each beep played
    while card.played < end:
        card.write(track[card.written - first : card.played + RATE - first])
        time.sleep(0.02)
        card.follow(time.monotonic_ns())
        heard.frombytes(ear.read())
        if (waiting := ear.avail()) >= ear.size:
            raise Refusal("That microphone has no clock. Pick another from `arecord -l`.")
        clock.read(len(heard) + waiting, ear.stamp(time.monotonic_ns()))
        if starts and card.played > starts[0]:
            expected.append(frames_in(card.time_of(starts.pop(0)) - clock.time_of(0)))
    windows = [heard[at + frames_in(EARLIEST) : at + frames_in(LATEST)] for at in expected]
    onsets = [onset for window in windows if (onset := beep_in(window)) is not None]
    return [to_ms(EARLIEST + length_of(onset)) for onset in onsets]


def beep_in(samples: Samples) -> int | None:
    """The frame at which a beep first arrives; the room's echoes come later."""
    turns = cycle([cmath.exp(2j * math.pi * n / CYCLE) for n in range(CYCLE)])
    sums = list(accumulate((s * turn for s, turn in zip(samples, turns, strict=False)), initial=0j))
    strengths = [abs(b - a) for a, b in zip(sums, sums[len(BEEP) :], strict=False)]
    if not strengths or max(strengths) < 8 * max(median(strengths), len(BEEP)):
        return None
    half = max(strengths) / 2  # reached when half of the beep is inside the window
    return next(n for n, strength in enumerate(strengths) if strength >= half) + len(BEEP) // 2


def agreed(delays: list[float]) -> Latency:
    middle = median(delays or [0])
    close = [delay for delay in delays if abs(delay - middle) <= AGREEMENT_MS]
    if len(close) < ENOUGH:
        raise Refusal(
            f"The microphone heard {len(close)} of {BEEPS} beeps clearly. Put it next to the "
            "speaker, turn both up, keep the room quiet and try again."
        )
    if middle > LONGEST_LATENCY_MS:
        raise Refusal(f"The speaker is {middle:.0f} ms late, too late to play by. Use a wired one.")
    return Latency(max(round(median(close), 1), 0.0), max(close) - min(close), len(close))
