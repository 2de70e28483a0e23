"""The whole settings file. A field's docstring is its comment in `catbox init` and the docs."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct, defstruct

from catbox.core.catalogue import kinds
from catbox.core.inputs import SEATS, person
from catbox.core.language import ENGLISH
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.die.settings import DieSettings
from catbox.devices.displays.settings import DisplaySettings
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.devices.mqtt.settings import MqttSettings
from catbox.devices.pins.settings import Input, Pins, Wire, wiring
from catbox.devices.wifi.settings import WifiSettings
from catbox.runtime.systemd import PowerSettings
from catbox.web.settings import WebSettings

T = TypeVar("T")


def is_secret(key: str) -> bool:
    """Whether a key's value must never be printed, even in an error."""
    return "password" in key.lower() or "secret" in key.lower()


class BoxSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The sections that belong to no one game."""

    language: str = ENGLISH
    """What players hear and see: en, de, es, fr or zh."""
    players: dict[str, str] = {}
    head_starts: dict[str, float] = {}  # withdrawn: whoever has one becomes little
    pins: Pins = Pins()
    inputs: dict[str, Input] = {}
    die: DieSettings = DieSettings()
    sound: SoundSettings = SoundSettings()
    microphone: MicrophoneSettings = MicrophoneSettings()
    displays: tuple[DisplaySettings, ...] = ()
    web: WebSettings = WebSettings()
    wifi: WifiSettings = WifiSettings()
    power: PowerSettings = PowerSettings()
    mqtt: MqttSettings = MqttSettings()

    def wires(self) -> dict[str, Wire]:
        return wiring(self.inputs, self.die.pins())

    def seat_of(self, player: str) -> str | None:
        """The starting seat of a player given by name or by seat."""
        seats = {seat: seat for seat in SEATS}
        named = {person(name): seat for seat, name in self.players.items() if name}
        return seats.get(player) or (seats | named).get(person(player))

    def by_seat(self, table: Mapping[str, T]) -> dict[str, T]:
        """A table by name or seat, keyed by seat. Someone who has no seat today is left out."""
        return {seat: value for who, value in table.items() if (seat := self.seat_of(who))}

    def __getattr__(self, key: str) -> Any:
        """All that a game takes from the file goes by its key, as in `settings.kitty`."""
        if key not in kinds():
            raise AttributeError(key)
        return kinds()[key].setup(self)


GAME_SECTIONS = {
    name: shape
    for kind in kinds().values()
    for name, shape in kind.sections.items()
    if name not in BoxSettings.__struct_fields__
}

if TYPE_CHECKING:
    Settings = BoxSettings
else:
    Settings = defstruct(
        "Settings",
        [(name, shape, shape()) for name, shape in GAME_SECTIONS.items()],
        bases=(BoxSettings,),
        module=__name__,
        frozen=True,
    )
