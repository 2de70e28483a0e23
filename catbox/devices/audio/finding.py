"""Which sound cards are plugged in, and which is the likeliest to be heard. None is opened."""

import os
import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path("/")
# The ALSA plug-in that reaches each desktop sound server, and the server's socket.
_SERVERS = {"pipewire": "pipewire-0", "pulse": "pulse/native"}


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
