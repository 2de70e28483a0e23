"""The whole settings file. A field's description is its comment in `catbox init` and the docs."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from catbox.core.inputs import INPUTS, SEATS, SENSORS, person
from catbox.core.language import ENGLISH
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.die.settings import DieSettings
from catbox.devices.displays.settings import DisplaySettings
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.devices.mqtt.settings import MqttSettings
from catbox.devices.pins.settings import Input, Pins, Wire
from catbox.games.cards.rules.settings import CardSettings
from catbox.games.kitty.rules.settings import Handicap, Pace, Rules, Setup
from catbox.runtime.systemd import PowerSettings
from catbox.web.settings import WebSettings

T = TypeVar("T")


def is_secret(key: str) -> bool:
    """Its value is never printed, even in an error."""
    return "password" in key.lower()


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    language: Annotated[
        str, Meta(description="What players hear and see: en, de, es, fr or zh.")
    ] = ENGLISH
    game: Rules = Rules()
    players: dict[str, str] = {}
    head_starts: dict[str, Annotated[float, Meta(ge=0, le=2000)]] = {}
    handicaps: dict[str, Handicap] = {}
    pace: Pace = Pace()
    pins: Pins = Pins()
    inputs: dict[str, Input] = {}
    die: DieSettings = DieSettings()
    sound: SoundSettings = SoundSettings()
    microphone: MicrophoneSettings = MicrophoneSettings()
    displays: tuple[DisplaySettings, ...] = ()
    web: WebSettings = WebSettings()
    power: PowerSettings = PowerSettings()
    cards: CardSettings = CardSettings()
    mqtt: MqttSettings = MqttSettings()

    def wires(self) -> dict[str, Wire]:
        return {name: self.inputs.get(name, Input()).wire(name) for name in INPUTS}

    def seat_of(self, player: str) -> str | None:
        """The starting seat of a player given by name or by seat."""
        seats = {seat: seat for seat in SEATS}
        named = {person(name): seat for seat, name in self.players.items() if name}
        return seats.get(player) or (seats | named).get(person(player))

    def by_seat(self, table: Mapping[str, T]) -> dict[str, T]:
        """From a table by name or seat. Someone who has no seat today is left out."""
        return {seat: value for who, value in table.items() if (seat := self.seat_of(who))}

    @property
    def kitty(self) -> Setup:
        """Each game's settings go by its key, as `cards` does."""
        return Setup(
            rules=self.game,
            names=self.players,
            head_starts=self.by_seat(self.head_starts),
            handicaps=self.by_seat(self.handicaps),
            sensors={
                name: given.timing(name) for name, given in self.inputs.items() if name in SENSORS
            },
            pace=self.pace,
        )
