"""What the players have been told so far. Screens are drawn from this, never from the judge."""

from dataclasses import dataclass, field

from catbox.games.kitty.report import ThrowScore
from catbox.games.kitty.view import Phase
from catbox.games.script import Line, Script, say
from catbox.games.stage import Stage


@dataclass
class Show:
    stage: Stage
    phase: Phase = "lobby"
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

    def enter(self, phase: Phase, prompt: str = "") -> None:
        self.phase, self.prompt = phase, prompt
        self.awaited, self.call, self.picking = (), None, False

    def say(self, line: Line, *, aside: bool = False) -> Script[None]:
        self.prompt = line.text
        yield from say(self.stage, line, aside=aside)
