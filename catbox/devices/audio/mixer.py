"""A card's own volume controls. Linux starts a new card at -20 dB, a tenth of full."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

import alsaaudio
from alsaaudio import PCM_PLAYBACK, VOLUME_UNITS_DB, ALSAAudioError

# Those that the voice goes through. The rest may feed a microphone back to the speaker.
CONTROLS = ("Master", "PCM", "Speaker", "Headphone", "Line Out", "Front", "DAC", "Playback")
LOW_DB, LOW_PERCENT = -10, 50

_CARD = re.compile(r"(\w+):(?:CARD=)?([\w-]+)")
_UNSHARED = ("hw", "plughw", "default")


class Control(NamedTuple):
    name: str
    muted: bool
    percent: int | None  # of its range; None for a plain switch
    decibels: float | None  # None if the card does not say

    @property
    def is_low(self) -> bool:
        if self.decibels is not None:
            return self.decibels <= LOW_DB
        return self.percent is not None and self.percent <= LOW_PERCENT


def mixer_of(device: str) -> str:
    card = _CARD.match(device)
    return f"hw:{card[2]}" if card else device


def controls(device: str) -> list[Control]:
    return [
        Control(mixer.mixer(), _is_muted(mixer), _percent(mixer), _decibels(mixer))
        for mixer in _mixers(device)
    ]


def turn_up(device: str) -> None:
    """Unmute a card that is ours alone, at 0 dB. A desktop's or a shared one's is left as it is."""
    card = _CARD.match(device)
    if not card or card[1] not in _UNSHARED:
        return
    for mixer in _mixers(device):
        with suppress(ALSAAudioError):  # it may have no switch
            mixer.setmute(0)
        if _percent(mixer) is None:
            continue
        with suppress(ALSAAudioError):
            least, most = mixer.getrange(PCM_PLAYBACK, VOLUME_UNITS_DB)
            if _decibels(mixer) is not None and least < 0 < most:  # above 0 dB it would distort
                mixer.setvolume(0, pcmtype=PCM_PLAYBACK, units=VOLUME_UNITS_DB)
            else:
                mixer.setvolume(100, pcmtype=PCM_PLAYBACK)


def _mixers(device: str) -> Iterator[Any]:
    """None for a card that has no mixer, or has gone."""
    name = mixer_of(device)
    with suppress(ALSAAudioError):
        present = alsaaudio.mixers(device=name)
        # A USB speaker may give its one control a name of its own.
        only = present if len(present) == 1 and "mic" not in present[0].lower() else []
        for control in only or [control for control in CONTROLS if control in present]:
            with closing(alsaaudio.Mixer(control, device=name)) as mixer:
                yield mixer


def _is_muted(mixer: Any) -> bool:
    try:
        return all(mixer.getmute())
    except ALSAAudioError:
        return False


def _percent(mixer: Any) -> int | None:
    if not {"Volume", "Playback Volume"} & set(mixer.volumecap()):
        return None
    percent: int | None = max(mixer.getvolume(PCM_PLAYBACK), default=None)
    return percent


def _decibels(mixer: Any) -> float | None:
    """pyalsaaudio gives whatever was in memory for a control with no scale, so it is checked."""
    if _percent(mixer) is None:
        return None
    least, most = mixer.getrange(PCM_PLAYBACK, VOLUME_UNITS_DB)
    level: int = max(mixer.getvolume(PCM_PLAYBACK, VOLUME_UNITS_DB))
    return level / 100 if least <= level <= most and least < most and abs(most) <= 6000 else None
