"""The whole settings file. A field's description is its comment in `catbox init` and the docs."""

from typing import Annotated

from msgspec import Meta, Struct

from catbox.core.inputs import INPUTS, SEATS, SENSORS
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.die.settings import DieSettings
from catbox.devices.displays.settings import DisplaySettings
from catbox.devices.pins.settings import Input, Pins, Wire
from catbox.games.cards.rules.settings import CardRules
from catbox.games.kitty.rules.settings import Pace, Rules, Setup
from catbox.web.settings import WebSettings


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    game: Rules = Rules()
    players: dict[str, str] = {}
    head_starts: dict[str, Annotated[float, Meta(ge=0, le=2000)]] = {}
    pace: Pace = Pace()
    pins: Pins = Pins()
    inputs: dict[str, Input] = {}
    die: DieSettings = DieSettings()
    sound: SoundSettings = SoundSettings()
    displays: tuple[DisplaySettings, ...] = ()
    web: WebSettings = WebSettings()
    cards: CardRules = CardRules()

    def wires(self) -> dict[str, Wire]:
        return {name: self.inputs.get(name, Input()).wire(name) for name in INPUTS}

    def seat_of(self, player: str) -> str | None:
        """The starting seat of a player given by name or by seat."""
        seat = Setup(names=self.players).player_called(player)
        return seat if seat in SEATS else None

    @property
    def kitty(self) -> Setup:
        """Each game's settings go by its key, as `cards` does."""
        return Setup(
            rules=self.game,
            names=self.players,
            head_starts={self.seat_of(who) or who: ms for who, ms in self.head_starts.items()},
            sensors={
                name: given.timing(name) for name, given in self.inputs.items() if name in SENSORS
            },
            pace=self.pace,
        )
