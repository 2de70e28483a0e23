"""What the table has been told so far. Screens are drawn from this, never from the cards."""

from dataclasses import dataclass, field

from catbox.core.cues import Name
from catbox.games.cards.events import Public
from catbox.games.cards.rules import Colour
from catbox.games.cards.view import Phase, Sum
from catbox.games.script import Line, Script, say
from catbox.games.stage import Stage


@dataclass
class Show:
    stage: Stage
    names: dict[str, str] = field(default_factory=dict)
    phase: Phase = "lobby"
    prompt: str = ""
    awaited: tuple[Colour, ...] = ()
    round: int = 0
    order: tuple[Colour, ...] = ()  # of those who were dealt cards
    events: list[Public] = field(default_factory=list)
    sum: Sum | None = None
    totals: dict[Colour, int] = field(default_factory=dict)
    scores: dict[Colour, int] = field(default_factory=dict)
    winners: tuple[Colour, ...] = ()
    started: bool = False  # someone has asked to go on
    answer: int | None = None

    def enter(self, phase: Phase) -> None:
        self.phase, self.awaited, self.sum, self.started = phase, (), None, False

    def clear(self) -> None:
        self.order, self.events, self.totals, self.winners = (), [], {}, ()

    def name(self, player: Colour) -> Name:
        return Name(self.names.get(player) or None, player)

    def called(self, player: Colour) -> str:
        return self.names.get(player) or player.capitalize()

    def say(self, line: Line, *, aside: bool = False) -> Script[None]:
        self.prompt = line.text
        yield from say(self.stage, line, aside=aside)
