"""The bots that can take a seat."""

from collections.abc import Callable
from typing import Final

from catbox.games.cards.bots import forgetful, sound, strong
from catbox.games.cards.rules.moves import Move
from catbox.games.cards.rules.settings import Level
from catbox.games.cards.rules.sight import Sight

Bot = Callable[[Sight, str], Move]

BOTS: Final[dict[Level, Bot]] = {
    "forgetful": forgetful.play,
    "sound": sound.play,
    "strong": strong.play,
}
