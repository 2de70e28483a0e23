"""Decodes any sound file to mono at our rate, with PyAV. Its content says what kind it is."""

import io
from array import array
from collections.abc import Iterator
from itertools import chain
from math import isfinite
from pathlib import Path
from typing import Any

import av

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.devices.audio.recordings import LONGEST_SECONDS
from catbox.devices.audio.samples import FULL_SCALE, RATE

# Left to itself, FFmpeg would also follow playlists to other files. "mov" takes in M4A and QTA.
_OPTIONS = {"format_whitelist": "wav,mp3,flac,mov,ogg,aiff,aac,amr,caf,webm,asf"}
# Before version 19, PyAV stops at a title that is not UTF-8 unless it is told not to.
_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__[:2]) < 19 else {}


def decoded(sound: bytes | Path) -> list[float]:
    """A short sound, on the 16-bit scale."""
    wave: list[float] = []
    for piece in pieces_of(sound):
        wave += [min(max(value, -8), 8) * FULL_SCALE if isfinite(value) else 0 for value in piece]
        if len(wave) > LONGEST_SECONDS * RATE:
            raise Refusal(
                _("It is longer than {seconds} seconds. Cut it down.", seconds=LONGEST_SECONDS)
            )
    return wave


def pieces_of(sound: bytes | Path) -> Iterator["array[float]"]:
    """A sound of any length, a little at a time, on a scale of 1."""
    resampler = av.AudioResampler("flt", "mono", RATE)
    source = f"file:{sound}" if isinstance(sound, Path) else io.BytesIO(sound)
    try:
        with av.open(source, "r", options=_OPTIONS, **_TAGS) as file:
            if file.streams.video and not file.streams.audio:
                raise Refusal(_("It is a film with no sound. Record it again with the sound on."))
            # An iPhone adds a spatial track, for which FFmpeg has no decoder.
            tracks = [track for track in file.streams.audio if track.codec_context]
            for frame in chain(file.decode(tracks[0]), [None]):
                for piece in resampler.resample(frame):
                    yield array("f", bytes(piece.planes[0])[: 4 * piece.samples])
    except (av.FFmpegError, IndexError, OSError, ValueError) as error:
        raise Refusal(_("It is damaged, or is not a sound. Save it as WAV, MP3 or M4A.")) from error
