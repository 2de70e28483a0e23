"""Finding and opening an ALSA device."""

import ctypes
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import alsaaudio

from catbox.core.errors import Refusal, quoted
from catbox.devices.audio.samples import RATE

PERIOD = RATE // 50
BUFFER = 3 * RATE

# libasound prints a screenful for each device that is not there. Ours is one line.
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)
with suppress(OSError):
    ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE)


class _Busy(Refusal):
    pass


def likely_devices(cards: list[str]) -> list[str]:
    """A desktop's own choice; else a card that someone added, then the jack, then HDMI."""
    hdmi = [card for card in cards if "hdmi" in card.lower()]
    others = sorted((card for card in cards if card not in hdmi), key="Headphones".__eq__)
    # The Pi's HDMI takes a format that only its own "default" converts to.
    devices = [f"plughw:CARD={card}" for card in others] + [f"default:CARD={card}" for card in hdmi]
    return ["default", *devices] if _has_sound_server() else [*devices, "default"]


def _has_sound_server() -> bool:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return bool(folder) and any(
        os.access(Path(str(folder), socket), os.F_OK) for socket in ("pipewire-0", "pulse/native")
    )


def open_pcm(device: str | None, *, capture: bool = False) -> Any:
    """The named device, or else the likeliest that opens. It never blocks a read or a write."""
    if device:
        return _opened(device, capture)
    with suppress(alsaaudio.ALSAAudioError):
        for candidate in likely_devices(alsaaudio.cards()):
            try:
                return _opened(candidate, capture)
            except _Busy:
                raise  # the next in line is likely to be a socket with nothing in it
            except Refusal:
                continue
    what = "microphone" if capture else "sound card"
    raise Refusal(f"There is no {what} that catbox can open. Plug one in.")


def _opened(device: str, capture: bool) -> Any:
    try:
        pcm = alsaaudio.PCM(
            alsaaudio.PCM_CAPTURE if capture else alsaaudio.PCM_PLAYBACK,
            alsaaudio.PCM_NONBLOCK,
            device=device,
            rate=RATE,
            channels=1,
            format=alsaaudio.PCM_FORMAT_S16_LE,
            periodsize=PERIOD,
            periods=BUFFER // PERIOD,
        )
        info = pcm.info()
    except alsaaudio.ALSAAudioError as error:
        failure = f"The sound device {quoted(device)} cannot be opened: {cause(error)}."
        if "busy" in cause(error):
            raise _Busy(f"{failure} Stop what is using it, such as the catbox service.") from error
        lister = "arecord" if capture else "aplay"
        raise Refusal(f"{failure} Plug it in, or pick another from `{lister} -L`.") from error
    if (info["rate"], info["channels"], info["format"]) != (RATE, 1, alsaaudio.PCM_FORMAT_S16_LE):
        pcm.close()
        raise Refusal(
            f"The sound device {quoted(device)} does not take the voice's format. "
            'Name it with "plughw:", which converts.'
        )
    with suppress(RuntimeError):  # then its stamps are not used
        pcm.set_tstamp_type(alsaaudio.PCM_TSTAMP_TYPE_MONOTONIC)
        pcm.set_tstamp_mode(alsaaudio.PCM_TSTAMP_ENABLE)
    return pcm


def cause(error: Exception) -> str:
    return str(error).partition(" [")[0].lower()


def close_pcm(pcm: Any) -> None:
    """Closing alone would wait for the buffer to play out."""
    with suppress(alsaaudio.ALSAAudioError):
        pcm.drop()
    pcm.close()
