"""`snd_pcm_delay`, which pyalsaaudio does not offer."""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p
from typing import Any

import alsaaudio


class _Pcm(ctypes.Structure):
    """`alsapcm_t` in pyalsaaudio 0.11, the version that catbox requires."""

    _fields_ = (
        ("head", ctypes.c_byte * object.__basicsize__),
        ("type", c_long),
        ("mode", c_int),
        ("name", c_char_p),
        ("handle", c_void_p),
        ("channels", c_uint),
        ("rate", c_uint),
        ("format", c_int),
        ("periods", c_uint),
        ("period_size", c_ulong),
        ("frame_size", c_int),
    )


# Through the module, so that it is the same libasound. PyDLL keeps the GIL, so that no other
# thread comes between this reading and the clock's.
_delay = ctypes.PyDLL(alsaaudio.__file__).snd_pcm_delay
_delay.argtypes = (c_void_p, POINTER(c_long))


def delay_of(pcm: Any) -> int | None:
    """The frames that will sound before the next one written does. None if it will not say."""
    if type(pcm).__basicsize__ != ctypes.sizeof(_Pcm):
        return None
    inside, frames = _Pcm.from_address(id(pcm)), c_long()
    if not inside.handle or _delay(inside.handle, frames) < 0:
        return None
    return frames.value
