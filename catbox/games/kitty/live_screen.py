"""The live scoreboard in a terminal: the mat, the die, the display and what has been said."""

from collections import deque
from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from catbox.core.cues import Board, Called, Cue, Notice, Say, Scene, SlotState
from catbox.core.inputs import BOWL, CAT
from catbox.core.interfaces import Output
from catbox.core.language import N_, _
from catbox.core.lines import colour_name, seat_name
from catbox.devices.console import line_for
from catbox.devices.die.faces import PIP_PLACES, pips
from catbox.devices.displays.layout import lay_out
from catbox.games.kitty.play.view import PlayerView, View

STYLES = {"purple": "magenta", "blue": "bright_blue", CAT: "dark_orange"}
# Translators: what a mouse is doing, in at most 12 letters.
SLOT_WORDS: dict[SlotState, str] = {
    "empty": N_("away"),
    "ready": N_("ready"),
    "frozen": N_("frozen"),
    "escaped": N_("got away"),
    "caught": N_("caught"),
    "false_start": N_("too soon"),
    "faulty": N_("faulty"),
}
DISPLAY = (20, 4)


class LiveScreen(Output):
    name = "terminal"
    hears = (Scene, Board, Say, Called, Notice)

    def __init__(self, footer: Callable[[], Sequence[str]]) -> None:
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
        display = Panel(
            Text("\n".join(lines), no_wrap=True), title=_("display"), width=DISPLAY[0] + 4
        )
        parts: list[RenderableType] = [display]
        if view := self._view:
            side_by_side = Table.grid(padding=(0, 1))
            side_by_side.add_row(_players(view), _die(view), display)
            parts = [side_by_side, Text(_call(view), "bold")]
        told = Panel(Group(*self._told), box=box.HORIZONTALS, style="none", border_style="dim")
        self._live.update(Group(*parts, told, Text("\n".join(self._footer()), "dim")), refresh=True)
        return until

    def close(self) -> None:
        self._live.stop()


def _call(view: View) -> str:
    if view.call == 1 and view.pounced:
        return _("POUNCE!")
    if view.call == 1:
        return _("ONE!")
    return _("The clock strikes {number}", number=view.call) if view.call else view.prompt


def _players(view: View) -> Table:
    table = Table(box=box.ROUNDED, show_header=False, width=43)
    table.add_column(min_width=1)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column(justify="right")
    table.add_column(width=12, no_wrap=True)
    for player in view.players:
        style = STYLES.get(player.seat, player.seat)
        is_bot = player.bot and not (view.level and player.seat == CAT)
        name = Text(_("{name} (bot)", name=player.name) if is_bot else player.name, style)
        seat = Text(seat_name(player.seat)[0], f"reverse {style}")
        table.add_row(seat, name, str(player.score), _doing(view, player))
    return table


def _doing(view: View, player: PlayerView) -> str:
    if player.winner or player.retired:
        return _("WINNER") if player.winner else _("out")
    if player.lives:
        return "\u2665" * player.lives
    if player.seat == CAT and view.level:
        return _("POUNCE!") if view.pounced else ""
    if player.seat == CAT:
        return _("bowl down") if view.sensors[BOWL].on else _("bowl up")
    return _(SLOT_WORDS[view.slots[player.seat]])


def _die(view: View) -> Panel:
    face = [[" "] * 3 for _row in range(3)]
    if view.die:
        for (row, column), lit in zip(PIP_PLACES, pips(view.die), strict=True):
            face[row][column] = "●" if lit else " "
    elif view.phase == "roll":
        face[1][1] = "?"
    rows = [*(" ".join(row) for row in face), colour_name(view.die) if view.die else ""]
    style = STYLES.get(view.die or "", view.die or "")
    return Panel(Text("\n".join(rows), style, justify="center"), title=_("die"), width=12)
