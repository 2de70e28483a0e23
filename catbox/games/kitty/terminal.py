"""Kitty Cat in a terminal: what each key does, and the live scoreboard."""

from collections import deque
from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from catbox.core.cues import Board, Called, Cue, Notice, Say, Scene
from catbox.core.inputs import BOWL, CAT, COLOURS
from catbox.core.interfaces import Output
from catbox.core.time import MS
from catbox.devices.console import line_for
from catbox.devices.die.faces import PIP_PLACES, pips
from catbox.devices.displays.layout import lay_out
from catbox.devices.pins.hands import Hands
from catbox.games.kitty.play.view import PlayerView, View
from catbox.games.kitty.rules.commands import SetUp
from catbox.runtime.loop import Box

BUTTON_KEYS = {
    "\n": ("start", False),
    "\r": ("start", False),
    "u": ("undo", False),
    "o": ("undo", True),
    "m": ("pick", False),
    "n": ("pick", True),
    ".": ("pick", False),
    "/": ("pick", True),
}
MOUSE_KEYS = {key: colour for n, colour in enumerate(COLOURS, 1) for key in (colour[0], str(n))}
HELP = "Enter: start or pause   M: menu   U: undo   N: redo   O: overrule   Q: quit"
SIM_HELP = "R Y G B P W: a mouse   Space: the bowl   A: add a bot   C: a bot for the Cat"
PICK_HELP = 'The Cat picks in secret:   / for "One"   . for another number'
PUT_BACK = 700 * MS


class Keyboard(Output):
    """Run this inline. A terminal never tells of a key's release, so things go back unasked."""

    name = "keyboard"
    hears = (Scene,)

    def __init__(self, box: Box, hands: Hands | None) -> None:
        self._box, self._hands = box, hands
        self._view: View | None = None
        self._fled: set[str] = set()

    def typed(self, key: str) -> None:
        """Safe from any thread."""
        if key == "q":
            self._box.stop()
        else:
            self._box.call(lambda: self._press(key))

    def show(self, cue: Cue, now: int) -> None:
        self._view = cue.public if isinstance(cue, Scene) and isinstance(cue.public, View) else None
        if self._hands and self._view and self._view.call != 1:
            while self._fled:
                self._hands.move(self._fled.pop(), True, now + PUT_BACK)

    def tick(self, now: int) -> int | None:
        return self._hands.act(now) if self._hands else None

    def _press(self, key: str) -> None:
        view, hands = self._view, self._hands
        if key in BUTTON_KEYS:
            self._box.press(*BUTTON_KEYS[key])
        elif view and hands:
            if key in "ac" and view.phase == "lobby":
                self._box.obey(SetUp(bots=_with_a_bot(view, key)))
            elif key == " " or key in MOUSE_KEYS:
                self._move(MOUSE_KEYS.get(key, BOWL), view, hands)

    def _move(self, sensor: str, view: View, hands: Hands) -> None:
        seat, now = CAT if sensor == BOWL else sensor, self._box.now
        if hands.busy(sensor) or any(p.bot and p.seat == seat for p in view.players):
            return
        if sensor in self._fled:  # a key that repeats must not put the mouse back under the bowl
            return
        on = not hands.will_be_on(sensor)
        hands.move(sensor, on, now)
        hands.act(now)  # the scene that follows brings a tick, which sees to the rest
        if sensor == BOWL:
            hands.move(BOWL, False, now + PUT_BACK)
        elif not on and view.phase not in ("lobby", "over"):
            self._fled.add(sensor)


def _with_a_bot(view: View, key: str) -> tuple[str, ...]:
    if key == "c":
        return tuple(set(view.bots) ^ {CAT})
    free = [seat for seat in COLOURS if seat not in view.bots and not view.sensors[seat].on]
    return (*view.bots, *free[-1:])


STYLES = {"purple": "magenta", "blue": "bright_blue", CAT: "dark_orange"}
SLOT_WORDS = {"empty": "away", "false_start": "too soon", "escaped": "got away"}
DISPLAY = (20, 4)


class LiveScreen(Output):
    name = "terminal"
    hears = (Scene, Board, Say, Called, Notice)

    def __init__(self, footer: Sequence[str]) -> None:
        self._footer = footer
        self._live = Live(console=Console(), auto_refresh=False)
        self._told: deque[Text] = deque(maxlen=6)
        self._view: View | None = None
        self._board = Board("", ())
        self._headline_since = 0

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._live.start()

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Scene):
            self._view = cue.public if isinstance(cue.public, View) else None
        elif isinstance(cue, Board):
            if cue.headline != self._board.headline:
                self._headline_since = now
            self._board = cue
        elif line := line_for(cue):
            self._told.append(Text(line, "yellow" if isinstance(cue, Notice) else ""))

    def tick(self, now: int) -> int | None:
        lines, until = lay_out(self._board, *DISPLAY, now, self._headline_since)
        display = Panel(Text("\n".join(lines), no_wrap=True), title="display", width=DISPLAY[0] + 4)
        parts: list[RenderableType] = [display]
        if view := self._view:
            side_by_side = Table.grid(padding=(0, 1))
            side_by_side.add_row(_players(view), _die(view), display)
            parts = [side_by_side, Text(_call(view), "bold")]
        told = Panel(Group(*self._told), box=box.HORIZONTALS, style="none", border_style="dim")
        self._live.update(Group(*parts, told, Text("\n".join(self._footer), "dim")), refresh=True)
        return until

    def close(self) -> None:
        self._live.stop()


def _call(view: View) -> str:
    return (
        "ONE!" if view.call == 1 else f"The clock strikes {view.call}" if view.call else view.prompt
    )


def _players(view: View) -> Table:
    table = Table(box=box.ROUNDED, show_header=False, width=43)
    table.add_column(width=1)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column(justify="right")
    table.add_column(width=9)
    for player in view.players:
        style = STYLES.get(player.seat, player.seat)
        name = Text(player.name + (" (bot)" if player.bot else ""), style)
        seat = Text(player.seat[0].upper(), f"reverse {style}")
        table.add_row(seat, name, str(player.score), _doing(view, player))
    return table


def _doing(view: View, player: PlayerView) -> str:
    if player.winner or player.retired:
        return "WINNER" if player.winner else "out"
    if player.seat == CAT:
        return "bowl down" if view.sensors[BOWL].on else "bowl up"
    return SLOT_WORDS.get(view.slots[player.seat], view.slots[player.seat])


def _die(view: View) -> Panel:
    face = [[" "] * 3 for _ in range(3)]
    if view.die:
        for (row, column), lit in zip(PIP_PLACES, pips(view.die), strict=True):
            face[row][column] = "●" if lit else " "
    elif view.phase == "roll":
        face[1][1] = "?"
    rows = [*(" ".join(row) for row in face), view.die or ""]
    style = STYLES.get(view.die or "", view.die or "")
    return Panel(Text("\n".join(rows), style, justify="center"), title="die", width=11)
