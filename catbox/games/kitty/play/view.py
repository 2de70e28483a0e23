"""All that a screen may know of the game. It never holds a number that has not been heard."""

from typing import Literal

from msgspec import Struct

from catbox.core.cues import SlotState
from catbox.core.game import Context
from catbox.core.lines import Line
from catbox.core.script import Script, say
from catbox.games.kitty.play.phases import Phase
from catbox.games.kitty.report import ThrowScore, VerdictScore
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Rules, Style


class PlayerView(Struct, frozen=True):
    id: str
    name: str  # their name, or else their present seat
    seat: str
    score: int
    retired: bool
    winner: bool
    bot: bool
    little: bool = False
    waits: bool = False  # for the bell
    bonus: int = 0  # for each escape
    lives: int | None = None  # a mouse's, in a solo game


class SensorView(Struct, frozen=True):
    on: bool
    health: Literal["good", "chatter", "lost", "stuck"]


class Question(Struct, frozen=True):
    """Was this mouse caught, or shall the box be the Cat? The command `answer` settles either."""

    about: Literal["caught", "solo"]
    throw: int | None = None
    player: str | None = None
    seat: str | None = None


FeatKind = Literal["escape", "level", "first_win", "tonight"]


class Feat(Struct, frozen=True):
    """Something that a person has done in this game and never before, or tonight's wins."""

    player: str
    kind: FeatKind
    value: int  # ms, a level or wins
    text: str


class View(Struct, frozen=True):
    phase: Phase
    prompt: str  # what is happening, or what to do next
    rules: Rules
    names: dict[str, str]
    people: dict[str, str]  # their ids, by starting seat as `names` is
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
    pace: Style = "brisk"
    speeds: dict[str, str] = {}  # of the bots
    guests: bool = False
    practice: bool = False
    menu: bool = False  # the spoken menu is open
    listening: bool = False  # for the Cat's own call
    call_number: int = 0  # goes up for each number that is to be picked
    redo: int | None = None  # the throw that a redo would bring back
    undo: int | None = None  # the throw that an undo would strike out
    asking: Question | None = None
    level: int | None = None  # in a solo game
    pounced: bool = False  # the clockwork bowl has landed
    feats: tuple[Feat, ...] = ()
    hours: tuple[int, ...] = ()  # the numbers that the Cat may pick


class Mine(Struct, frozen=True):
    """What a phone learns by claiming a player."""

    cat: bool  # the keypad is theirs


class ViewState(Struct):
    """What the players have been told so far. Screens are drawn from this, not the timeline."""

    context: Context
    prompt: str = ""
    game_id: str | None = None
    scores: dict[str, int] = {}
    lives: dict[str, int] = {}
    level: int = 0
    seating: dict[str, str] = {}
    out: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    throw: int = 0
    awaited: tuple[str, ...] = ()
    die: str | None = None
    call: int | None = None
    picking: bool = False
    listening: bool = False
    call_number: int = 0
    last: ThrowScore | None = None
    asking: Question | None = None
    answer: bool | None = None  # to the offer of a solo game
    pounced: bool = False
    feats: tuple[Feat, ...] = ()
    warned_of_lag: bool = False  # once for as long as the box runs
    to_tell: list[Line] = []  # at the next quiet moment
    small_talk: list[Line] = []  # only while the mice are being put back

    @property
    def playing(self) -> dict[str, str]:
        """The seating, without those who are out."""
        return {seat: player for seat, player in self.seating.items() if player not in self.out}

    def seat_of(self, player: str) -> str:
        return next(seat for seat, there in self.seating.items() if there == player)

    def show_scores(self, card: Scorecard) -> None:
        self.scores, self.seating = card.standing.scores, card.seating()
        self.lives = card.standing.lives
        self.out = tuple(player for player in card.players if player not in card.standing.still_in)

    def clear(self) -> None:
        """Forget what belonged to the phase that has ended."""
        self.prompt, self.awaited, self.call, self.picking = "", (), None, False
        self.asking = self.answer = None

    def say(self, line: Line, *, aside: bool = False) -> Script[None]:
        self.prompt = line.text or self.prompt
        yield from say(self.context, line, aside=aside)
