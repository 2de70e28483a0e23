"""Sound files to mono at our rate: miniaudio reads the plain kinds, and PyAV what phones save."""

import io
import re
from array import array
from collections.abc import Iterable, Iterator
from math import isfinite
from pathlib import Path

from catbox.core.errors import Refusal
from catbox.core.language import N_, _
from catbox.devices.audio.samples import FULL_SCALE, RATE

LONGEST_SECONDS = 20
PLAIN = (".wav", ".mp3", ".flac")
# Each ending, and FFmpeg's name for it. Left to guess, FFmpeg would also follow playlists.
FROM_PHONES = {
    **dict.fromkeys((".m4a", ".mp4", ".mov", ".3gp", ".3gpp"), "mp4"),
    **dict.fromkeys((".ogg", ".oga", ".opus"), "ogg"),
    **dict.fromkeys((".aif", ".aiff"), "aiff"),
    **{".aac": "aac", ".amr": "amr", ".caf": "caf", ".webm": "webm", ".wma": "asf"},
}
ENDINGS = (*PLAIN, *FROM_PHONES)

_PLAIN_START = re.compile(rb"RIF[FX]|RF64|fLaC|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")  # the last is MP3's

_UNREADABLE = N_("It is damaged, or is not the kind of sound that its name says. Save it again.")


def ending_of(data: bytes) -> str:
    """An ending under which `decoded` reads it. What a phone hands over may have none, or lie."""
    tag = (
        10 + sum(byte << 7 * n for n, byte in enumerate(data[9:5:-1])) if data[:3] == b"ID3" else 0
    )
    return ".wav" if _PLAIN_START.match(data[tag : tag + 4096].lstrip(b"\0")) else ".m4a"


def decoded(data: bytes, ending: str = ".wav") -> list[float]:
    """A short sound, on the 16-bit scale."""
    wave: list[float] = []
    for piece in _by_pyav(io.BytesIO(data)) if ending in FROM_PHONES else _by_miniaudio(data):
        wave += [min(max(value, -8), 8) * FULL_SCALE if isfinite(value) else 0 for value in piece]
        if len(wave) > LONGEST_SECONDS * RATE:
            raise Refusal(
                _("It is longer than {seconds} seconds. Cut it down.", seconds=LONGEST_SECONDS)
            )
    return wave


def pieces_of(path: Path) -> Iterable["array[float]"]:
    """A sound of any length, a little at a time, on a scale of 1."""
    if path.suffix.lower() in FROM_PHONES:
        return _by_pyav(path)
    return _by_miniaudio(path)


def _by_miniaudio(sound: bytes | Path) -> Iterator["array[float]"]:
    import miniaudio

    form = (miniaudio.SampleFormat.FLOAT32, 1, RATE)
    try:
        if isinstance(sound, Path):
            yield from miniaudio.stream_file(str(sound), *form)
        else:
            # A recorder that was stopped never filled the size in: read to the end.
            head = sound[:512].replace(b"data\0\0\0\0", b"data\xff\xff\xff\xff", 1)
            yield from miniaudio.stream_memory(head + sound[512:], *form)
    except miniaudio.MiniaudioError as error:
        raise Refusal(_(_UNREADABLE)) from error


def _by_pyav(sound: io.BytesIO | Path) -> Iterator["array[float]"]:
    try:
        import av
    except ImportError:
        raise Refusal(
            _(
                "This kind of file needs the extra `recordings`. "
                'Run `pip install ".[recordings]"`, or save it as WAV or MP3. '
                "On a Pi, run the installer again, on a 64-bit system."
            )
        ) from None

    kinds = ",".join({*FROM_PHONES.values(), "wav", "mp3", "flac"})
    resampler = av.AudioResampler("flt", "mono", RATE)
    source = f"file:{sound}" if isinstance(sound, Path) else sound
    try:
        with av.open(
            source, "r", options={"format_whitelist": kinds}, metadata_errors="ignore"
        ) as file:
            for frame in file.decode(audio=0):
                for piece in resampler.resample(frame):
                    yield array("f", bytes(piece.planes[0])[: 4 * piece.samples])
    except (av.FFmpegError, IndexError, OSError, ValueError) as error:
        raise Refusal(_(_UNREADABLE)) from error
