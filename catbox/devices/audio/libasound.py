"""ALSA's streams and mixer, through the public functions of its C library.

pyalsaaudio lacks `snd_pcm_delay`, on which time zero depends, and needs a compiler to install.
"""

import ctypes
import errno
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from ctypes import byref, c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p
from functools import cache
from typing import Any

from catbox.core.time import MS, SECOND
from catbox.devices.audio.samples import RATE

PERIOD, BUFFER = RATE // 50, 3 * RATE  # in frames at RATE
OLDEST_STAMP = 250 * MS
# The controls that the voice goes through. The rest may feed a microphone back to the speaker.
CONTROLS = ("Master", "PCM", "Speaker", "Headphone", "Line Out", "Front", "DAC", "Playback")
LOW_DB, LOW_PERCENT = -10, 50

_NONBLOCK, _INTERLEAVED, _S16_LE, _STAMPED, _MONOTONIC = 1, 3, 2, 1, 1  # from <alsa/pcm.h>
_CARD = re.compile(r"(\w+):(?:CARD=)?([\w-]+)")
_UNSHARED = ("hw", "plughw", "default")  # a desktop's or a shared mixer is left as it is
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)


class AlsaError(Exception):
    """Its text is the cause, such as "no such device"."""

    def __init__(self, number: int) -> None:
        super().__init__(os.strerror(number).lower())
        self.number = number


class WrongFormat(AlsaError):
    """The device opens, but does not take 16-bit mono at the rate asked for."""


class Underrun(Exception):
    """The stream ran dry, or a microphone's ran over, and stopped. It can be restarted."""


class _Timespec(ctypes.Structure):
    _fields_ = (("seconds", getattr(ctypes, "c_time_t", c_long)), ("nanoseconds", c_long))


@cache
def _library(*, holds_gil: bool = False) -> Any:
    library = (ctypes.PyDLL if holds_gil else ctypes.CDLL)("libasound.so.2")
    library.snd_lib_error_set_handler(_SAY_NOTHING)  # else a screenful for each absent device
    library.snd_mixer_first_elem.restype = library.snd_mixer_elem_next.restype = c_void_p
    library.snd_pcm_info_get_name.restype = library.snd_mixer_selem_get_name.restype = c_char_p
    return library


def available() -> bool:
    with suppress(OSError):
        return bool(_library())
    return False


def _call(function: str, *arguments: object, holds_gil: bool = False) -> int:
    """`holds_gil` is for a reading that goes with the time: no other thread may come between."""
    result: int = getattr(_library(holds_gil=holds_gil), f"snd_{function}")(*arguments)
    if result == -errno.EPIPE:
        raise Underrun
    if result < 0:
        raise AlsaError(-result)
    return result


def _opaque(kind: str) -> Any:
    return ctypes.create_string_buffer(_call(f"{kind}_sizeof"))


class Pcm:
    """An open stream of 16-bit mono, which never blocks. Raises AlsaError or Underrun."""

    def __init__(self, name: str, *, capture: bool = False, rate: int | None = RATE) -> None:
        """With no `rate` it takes one of the device's own, which ALSA need not convert."""
        self.name, self._handle = name, c_void_p()
        _call("pcm_open", byref(self._handle), name.encode(), capture, _NONBLOCK)
        try:
            self.size = self._configure(rate)  # of its buffer, in frames
            self._do("info", info := _opaque("pcm_info"))
        except AlsaError:
            self.close()
            raise
        self.card_number: int = _library().snd_pcm_info_get_card(info)  # -1 for a plug-in
        self.description: str = _library().snd_pcm_info_get_name(info).decode(errors="replace")

    def _configure(self, rate: int | None) -> int:
        hardware, software, size = _opaque("pcm_hw_params"), _opaque("pcm_sw_params"), c_ulong()
        self._do("hw_params_any", hardware)
        form = {"access": _INTERLEAVED, "format": _S16_LE, "channels": 1}
        try:
            for name, value in form.items():
                self._do(f"hw_params_set_{name}", hardware, value)
            self.rate = rate = rate or self._own_rate(hardware)
            self._do("hw_params_set_rate", hardware, rate, 0)
        except AlsaError as error:
            raise WrongFormat(error.number) from None
        period, periods = c_ulong(PERIOD * rate // RATE), c_uint(BUFFER // PERIOD)
        self._do("hw_params_set_period_size_near", hardware, byref(period), None)
        self._do("hw_params_set_periods_near", hardware, byref(periods), None)
        self._do("hw_params", hardware)
        _call("pcm_hw_params_get_buffer_size", hardware, byref(size))
        with suppress(AlsaError):  # then its stamps are not used
            self._do("sw_params_current", software)
            self._do("sw_params_set_tstamp_type", software, _MONOTONIC)
            self._do("sw_params_set_tstamp_mode", software, _STAMPED)
            self._do("sw_params", software)
        return size.value

    def _own_rate(self, hardware: object) -> int:
        self._do("hw_params_set_rate_resample", hardware, 0)
        for rate in (RATE, 48_000, 44_100):
            with suppress(AlsaError):
                self._do("hw_params_test_rate", hardware, rate, 0)
                return rate
        self._do("hw_params_set_rate_near", hardware, byref(nearest := c_uint(48_000)), None)
        return nearest.value

    def _do(self, function: str, *arguments: object, holds_gil: bool = False) -> int:
        if not self._handle:  # the library would abort the process
            raise AlsaError(errno.EBADF)
        try:
            return _call(f"pcm_{function}", self._handle, *arguments, holds_gil=holds_gil)
        except AlsaError as error:
            if error.number != errno.EAGAIN:
                raise
            return 0

    def write(self, frames: bytes) -> int:
        """Returns how many frames there was room for."""
        return self._do("writei", frames, c_ulong(len(frames) // 2))

    def read(self) -> bytes:
        """What is waiting, up to a buffer's worth."""
        frames = ctypes.create_string_buffer(2 * self.size)
        return ctypes.string_at(frames, 2 * self._do("readi", frames, c_ulong(self.size)))

    def avail(self) -> int:
        """The frames that could be written, or read."""
        return self._do("avail", holds_gil=True)

    def stamp(self, now: int) -> int:
        """When the device got to where `avail` has just said it is.

        The count that comes with the stamp is no use: behind a rate converter it is in the card's
        frames, not ours. Some plug-ins stamp with wall time or not at all, and `now` must do.
        """
        at = _Timespec()
        with suppress(AlsaError):
            self._do("htimestamp", byref(c_ulong()), byref(at), holds_gil=True)
        stamp: int = at.seconds * SECOND + at.nanoseconds
        return stamp if now - OLDEST_STAMP <= stamp <= time.monotonic_ns() else now

    def delay(self) -> int | None:
        """The frames that will sound before the next one written does. None if it will not say."""
        with suppress(AlsaError):
            self._do("delay", byref(frames := c_long()), holds_gil=True)
            return frames.value
        return None

    def clear(self) -> None:
        """Throw away all that is in the buffer, and be ready to start again."""
        self._do("drop")
        self._do("prepare")

    def close(self) -> None:
        with suppress(AlsaError):
            self._do("close")
        self._handle = c_void_p()


def turn_up(device: str) -> None:
    """Unmute a card that is ours alone, at 0 dB: Linux starts a new one at -20."""
    card = _CARD.match(device)
    for _name, control in _controls(device) if card and card[1] in _UNSHARED else ():
        with suppress(AlsaError):  # it may have no switch
            _call("mixer_selem_set_playback_switch_all", control, 1)
        with suppress(AlsaError):
            least, most = _range(control, "dB")
            if least < 0 < most:  # above 0 dB it would distort
                _call("mixer_selem_set_playback_dB_all", control, c_long(0), -1)
            else:
                top = c_long(_range(control, "volume")[1])
                _call("mixer_selem_set_playback_volume_all", control, top)


def mixer_faults(device: str) -> Iterator[str]:
    """Each control that is muted or low, as in "PCM is muted"."""
    for name, control in _controls(device):
        on, level = c_int(1), c_long()
        with suppress(AlsaError):
            _call("mixer_selem_get_playback_switch", control, 0, byref(on))
        unit = "dB" if any(_range(control, "dB")) else "volume"
        least, most = _range(control, unit)
        with suppress(AlsaError):
            _call(f"mixer_selem_get_playback_{unit}", control, 0, byref(level))
        percent = 100 * (level.value - least) // (most - least) if least < most else 100
        if not on.value:
            yield f"{name} is muted"
        elif unit == "dB" and level.value <= 100 * LOW_DB:
            yield f"{name} is down at {level.value / 100:g} dB"
        elif unit == "volume" and percent <= LOW_PERCENT:
            yield f"{name} is down at {percent}%"


def _range(control: c_void_p, unit: str) -> tuple[int, int]:
    """In steps of "volume" or hundredths of a "dB". Both 0 if the control has no such scale."""
    least, most = c_long(), c_long()
    with suppress(AlsaError):
        _call(f"mixer_selem_get_playback_{unit}_range", control, byref(least), byref(most))
        return least.value, most.value
    return 0, 0


def _controls(device: str) -> Iterator[tuple[str, c_void_p]]:
    """None for a card that has no mixer, or has gone."""
    library, card, mixer, found = _library(), _CARD.match(device), c_void_p(), []
    _call("mixer_open", byref(mixer), 0)
    try:
        with suppress(AlsaError):
            _call("mixer_attach", mixer, (f"hw:{card[2]}" if card else device).encode())
            _call("mixer_selem_register", mixer, None, None)
            _call("mixer_load", mixer)
        control = c_void_p(library.snd_mixer_first_elem(mixer))
        while control:
            found.append((library.snd_mixer_selem_get_name(control).decode("latin-1"), control))
            control = c_void_p(library.snd_mixer_elem_next(control))
        # A USB speaker may give its one control a name of its own.
        only = len(found) == 1 and "mic" not in found[0][0].lower()
        yield from (each for each in found if only or each[0] in CONTROLS)
    finally:
        library.snd_mixer_close(mixer)
