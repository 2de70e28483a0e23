"""Finds the sound cards that are plugged in, and opens the likeliest to be heard."""

import errno
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from catbox.core.errors import Refusal, quoted
from catbox.core.language import _
from catbox.devices.audio.libasound import AlsaError, Pcm, WrongFormat
from catbox.devices.audio.samples import RATE

TRIES = 5  # at a new card, which cannot be opened until udev has given it to our group
ROOT = Path("/")
# The ALSA plug-in that reaches each desktop sound server, and the server's socket.
_SERVERS = {"pipewire": "pipewire-0", "pulse": "pulse/native"}
_LATE = re.compile("hdmi|blue|pipewire|pulse", re.IGNORECASE)


class Busy(Refusal):
    """Another program has the device to itself."""


class SoundCard(NamedTuple):
    name: str
    number: int
    plays: bool
    records: bool

    @property
    def is_hdmi(self) -> bool:
        return "hdmi" in self.name.lower()

    @property
    def is_jack(self) -> bool:
        """A Pi 3 or 4 always has this one, and it opens with nothing plugged in."""
        return self.name == "Headphones"

    @property
    def device(self) -> str:
        # The Pi's HDMI takes a format that only its own "default" converts to.
        return f"{'default' if self.is_hdmi else 'plughw'}:CARD={self.name}"


def sound_cards(root: Path | None = None) -> list[SoundCard]:
    root = root or ROOT
    try:
        listed = (root / "proc/asound/cards").read_text(errors="replace")
        files = [path.name for path in (root / "dev/snd").iterdir()]
    except OSError:
        return []
    streams = {(file.partition("D")[0], file[-1]) for file in files}  # as in pcmC1D0p
    return [
        SoundCard(name, int(n), (f"pcmC{n}", "p") in streams, (f"pcmC{n}", "c") in streams)
        for n, name in re.findall(r"^ *(\d+) \[(\S+) *\]", listed, re.MULTILINE)
    ]


def speakers(root: Path | None = None) -> list[SoundCard]:
    """A card that someone added, then the jack, then HDMI.

    One that also records comes second, since it may be a microphone with an empty socket.
    """
    playing = (card for card in sound_cards(root) if card.plays)
    return sorted(playing, key=lambda card: (card.is_hdmi, card.is_jack, card.records))


def microphones(root: Path | None = None) -> list[SoundCard]:
    """One that also plays comes second, since it may be a speaker with an empty socket."""
    recording = (card for card in sound_cards(root) if card.records and card.name != "Loopback")
    return sorted(recording, key=lambda card: card.plays)


def sound_servers() -> list[str]:
    """The ALSA devices that would reach this user's desktop, if their plug-ins are installed."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return [
        device
        for device, socket in _SERVERS.items()
        if (folder and os.access(Path(folder, socket), os.F_OK))
        or (device == "pulse" and os.environ.get("PULSE_SERVER"))
    ]


def likely_devices(*, capture: bool = False) -> list[str]:
    """A desktop's own choice, then each card, then whatever ALSA has been told is the default."""
    cards = microphones() if capture else speakers()
    # The default is the first card unless someone has changed it, and that may be no microphone.
    default = [] if capture and sound_cards() and not cards else ["default"]
    return [*sound_servers(), *(card.device for card in cards), *default]


def may_be_late(pcm: Pcm) -> bool:
    """Might a television or Bluetooth lie beyond it? A desktop's server may lead to either."""
    cards = [card.name for card in sound_cards() if card.number == pcm.card_number]
    return any(map(_LATE.search, (pcm.name, pcm.description, *cards)))


def open_pcm(device: str | None, *, capture: bool = False, rate: int | None = RATE) -> Pcm:
    """The named device, or else the likeliest that opens."""
    if device:
        return _opened(device, capture, rate)
    return open_first(likely_devices(capture=capture), capture=capture, rate=rate)[1]


def open_first(
    devices: Iterable[str], *, capture: bool = False, rate: int | None = RATE
) -> tuple[str, Pcm]:
    """The first of the devices that opens, and its stream."""
    for device in devices:
        try:
            return device, _opened(device, capture, rate)
        except Busy:
            if shared := _shared(device, capture, rate):
                return device, shared
            raise  # the next in line is likely to be a socket with nothing in it
        except Refusal:
            continue
    if capture:
        raise Refusal(_("There is no microphone that catbox can open. Plug one in."))
    raise Refusal(_("There is no sound card that catbox can open. Plug one in."))


def _shared(device: str, capture: bool, rate: int | None) -> Pcm | None:
    """A card that is in use can often be joined, through the mixing that its user goes by."""
    for card in (card for card in sound_cards() if card.device == device):
        for way in (f"sysdefault:CARD={card.name}", "default"):
            with suppress(Refusal):
                pcm = _opened(way, capture, rate)
                if pcm.card_number in (card.number, -1):
                    return pcm
                pcm.close()  # it leads to another card
    return None


def _opened(device: str, capture: bool, rate: int | None) -> Pcm:
    try:
        return Pcm(device, capture=capture, rate=rate)
    except WrongFormat:
        raise Refusal(
            _(
                "The sound device {device} does not take the voice's format. "
                'Name it with "plughw:", which converts.',
                device=quoted(device),
            )
        ) from None
    except AlsaError as error:
        failure = _(
            "The sound device {device} cannot be opened: {cause}.",
            device=quoted(device),
            cause=error,
        )
        if error.number == errno.EBUSY:
            cure = _("Stop what is using it, such as the catbox service.")
            raise Busy(f"{failure} {cure}") from error
        lister = "arecord -L" if capture else "aplay -L"
        cure = _("Plug it in, or pick another from `{command}`.", command=lister)
        raise Refusal(f"{failure} {cure}") from error


class Choice:
    """Which device speaks as cards come and go. It moves only up the list, or to a new card.

    A card that was passed over for the speaker is probably an empty socket. It would play every
    call to nobody and report it heard, so it is not fallen back on when the speaker goes.
    """

    def __init__(self, named: str | None) -> None:
        self._named = named
        self._devices: list[str] = []
        self._in_use = ""
        self._passed_over: set[str] = set()
        self._tries = 0

    def open(self) -> Pcm:
        """The best stream to be had, or a Refusal."""
        if self._named:
            return open_pcm(self._named)
        self._look()
        return self._open_first(self._devices)

    def open_better(self) -> Pcm | None:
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

    def _open_first(self, devices: list[str]) -> Pcm:
        self._in_use, pcm = open_first(each for each in devices if each not in self._passed_over)
        self._pass_over_the_rest()
        return pcm

    def _pass_over_the_rest(self) -> None:
        self._passed_over.update(self._devices[self._devices.index(self._in_use) + 1 :])
