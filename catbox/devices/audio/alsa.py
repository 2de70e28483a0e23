"""Finding and opening an ALSA device."""

import ctypes
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import alsaaudio

from catbox.core.errors import Refusal, quoted
from catbox.core.language import _
from catbox.devices.audio.finding import likely_devices, sound_cards
from catbox.devices.audio.samples import RATE

PERIOD = RATE // 50
BUFFER = 3 * RATE
_NO_CARD = -1  # the card number of a plug-in, such as a sound server's

# libasound prints a screenful for each device that is not there. Ours is one line.
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)
with suppress(OSError):
    ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE)


class Busy(Refusal):
    """Another program has the device to itself."""


def open_pcm(device: str | None, *, capture: bool = False) -> Any:
    """The named device, or else the likeliest that opens. It never blocks a read or a write."""
    if device:
        return _opened(device, capture)
    return open_first(likely_devices(capture=capture), capture=capture)[1]


def open_first(devices: Iterable[str], *, capture: bool = False) -> tuple[str, Any]:
    """The first of the devices that opens, and its stream."""
    for device in devices:
        try:
            return device, _opened(device, capture)
        except Busy:
            if shared := _shared(device, capture):
                return device, shared
            raise  # the next in line is likely to be a socket with nothing in it
        except Refusal:
            continue
    if capture:
        raise Refusal(_("There is no microphone that catbox can open. Plug one in."))
    raise Refusal(_("There is no sound card that catbox can open. Plug one in."))


def _shared(device: str, capture: bool) -> Any:
    """A card that is in use can often be joined, through the mixing that its user goes by."""
    card = next((card for card in sound_cards() if card.device == device), None)
    if card is None:
        return None
    for way in (f"sysdefault:CARD={card.name}", "default"):
        with suppress(Refusal):
            pcm = _opened(way, capture)
            if pcm.info()["card_no"] in (card.number, _NO_CARD):
                return pcm
            close_pcm(pcm)  # it leads to another card
    return None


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
        failure = _(
            "The sound device {device} cannot be opened: {cause}.",
            device=quoted(device),
            cause=cause(error),
        )
        if "busy" in cause(error):
            cure = _("Stop what is using it, such as the catbox service.")
            raise Busy(f"{failure} {cure}") from error
        lister = "arecord -L" if capture else "aplay -L"
        cure = _("Plug it in, or pick another from `{command}`.", command=lister)
        raise Refusal(f"{failure} {cure}") from error
    if (info["rate"], info["channels"], info["format"]) != (RATE, 1, alsaaudio.PCM_FORMAT_S16_LE):
        pcm.close()
        raise Refusal(
            _(
                "The sound device {device} does not take the voice's format. "
                'Name it with "plughw:", which converts.',
                device=quoted(device),
            )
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
