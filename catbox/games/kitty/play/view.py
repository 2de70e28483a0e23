"""All that a screen may know of the game. It never holds a number that has not been heard."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from catbox.core.cues import SlotState
from catbox.core.game import Context
from catbox.core.script import Line, Script, say
from catbox.games.kitty.play.phases import Phase
from catbox.games.kitty.report import ThrowScore, VerdictScore
from catbox.games.kitty.rules.settings import Rules


class PlayerView(Struct, frozen=True):
    id: str
    name: str  # their name, or else their present seat
    seat: str
    score: int
    retired: bool
    winner: bool
    bot: bool


class SensorView(Struct, frozen=True):
    on: bool
    health: Literal["good", "chatter", "lost", "stuck"]


class View(Struct, frozen=True):
    phase: Phase
    prompt: str  # what is happening, or what to do next
    rules: Rules
    names: dict[str, str]
    head_starts: dict[str, float]
    bots: tuple[str, ...]
    players: tuple[PlayerView, ...]
    sensors: dict[str, SensorView]
    slots: dict[str, SlotState]
    game_id: str | None = None
    awaited: tuple[str, ...] = ()  # the sensors that the game is waiting for
    throw: int = 0  # the throw under way or next, counting only those that stand
    throws: int | None = None  # how many a match will have
    seconds_left: float | None = None  # of a timed game, when this view was made
    clock_running: bool = False
    die: str | None = None
    call: int | None = None
    picking: bool = False  # waiting for the Cat to pick a number
    faults: tuple[VerdictScore, ...] = ()  # so far in the throw under way
    last: ThrowScore | None = None  # the last throw that was announced or corrected


@dataclass
class ViewState:
    """What the players have been told so far. Screens are drawn from this, not the timeline."""

    context: Context
    prompt: str = ""
    game_id: str | None = None
    scores: dict[str, int] = field(default_factory=dict)
    seating: dict[str, str] = field(default_factory=dict)
    winners: tuple[str, ...] = ()
    throw: int = 0
    awaited: tuple[str, ...] = ()
    die: str | None = None
    call: int | None = None
    picking: bool = False
    last: ThrowScore | None = None

    def clear(self) -> None:
        """Forget what belonged to the phase that has ended."""
        self.prompt, self.awaited, self.call, self.picking = "", (), None, False

    def say(self, line: Line, *, aside: bool = False) -> Script[None]:
        self.prompt = line.text
        yield from say(self.context, line, aside=aside)
