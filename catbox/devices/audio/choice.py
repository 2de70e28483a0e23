"""Which device speaks, as cards come and go."""

from typing import Any

from catbox.core.errors import Refusal
from catbox.devices.audio.alsa import Busy, open_first, open_pcm
from catbox.devices.audio.finding import likely_devices

TRIES = 5  # at a new card, which cannot be opened until udev has given it to our group


class Choice:
    """Only ever moves up the list, or to a card that has been plugged in since.

    A card that was passed over for the speaker is probably an empty socket. It would play every
    call to nobody and report it heard, so it is not fallen back on when the speaker goes.
    """

    def __init__(self, named: str | None) -> None:
        self._named = named
        self._devices: list[str] = []
        self._in_use = ""
        self._passed_over: set[str] = set()
        self._tries = 0

    def open(self) -> Any:
        """The best stream to be had, or a Refusal."""
        if self._named:
            return open_pcm(self._named)
        self._look()
        return self._open_first(self._devices)

    def open_better(self) -> Any:
        """A stream on a card that is to be preferred to the one in use, or None."""
        if self._named:
            return None
        self._look()
        if self._in_use not in self._devices:
            return None  # its stream is about to fail
        self._pass_over_the_rest()
        if not self._tries:
            return None
        try:
            return self._open_first(self._devices[: self._devices.index(self._in_use)])
        except Busy:
            return None
        except Refusal:
            self._tries -= 1
            return None

    def _look(self) -> None:
        devices = likely_devices()
        if devices != self._devices:
            self._devices, self._tries = devices, TRIES
            self._passed_over &= set(devices)

    def _open_first(self, devices: list[str]) -> Any:
        self._in_use, pcm = open_first(each for each in devices if each not in self._passed_over)
        self._pass_over_the_rest()
        return pcm

    def _pass_over_the_rest(self) -> None:
        self._passed_over.update(self._devices[self._devices.index(self._in_use) + 1 :])
