"""A scoreboard as lines of text, for a screen of any size. No clock and no I/O."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from catbox.core.cues import Board, Row
from catbox.core.language import pgettext
from catbox.core.time import SECOND, earliest
from catbox.devices.displays.letters import plain, plain_headline, plain_name, short_names

PAGE_TIME = 2 * SECOND
MOST_PAGES = 4  # beyond this, shorter names are better than a longer wait
GOOD_NAME, SHORTEST_NAME, SHORTEST_HEADLINE = 5, 3, 9  # in letters
MARKS = {"cat": "^", "turn": ">", "winner": "*"}


class Page(NamedTuple):
    lines: tuple[str, ...]  # one for each row, as wide as the screen
    until: int | None  # when it next changes by itself, if ever


def lay_out(board: Board, columns: int, rows: int, now: int, since: int = 0) -> Page:
    """The headline on top and the scores beneath; whatever has no room takes turns.

    A long headline is read from its start at `since`. The scores turn by the clock alone, so a
    run of headlines cannot keep anyone's off the screen. The last column is always blank,
    because some LCDs scroll when their last cell is written.
    """
    across = _across(board.rows, columns, rows)
    width = columns // across
    cells = _cells(board.rows, width - 1)
    spare = _spare(len(cells), across, columns, rows)
    if spare and not (board.urgent and len(plain_headline(board)) >= spare * width):
        [top], head_until = _headline(board, spare * width - 1, 1, now, since)
        first = top.ljust(spare * width) + _lines(cells, across - spare, width)[0]
        lines, until = [first, *_lines(cells[across - spare :], across, width)], None
    else:
        scores = _lines(cells, across, width)
        head, head_until = _headline(board, columns - 1, max(1, rows - len(scores)), now, since)
        shown, until = _take_turns(scores, rows - len(head), now, 0)
        lines = head + shown
    lines += [""] * (rows - len(lines))
    return Page(tuple(line.ljust(columns) for line in lines), earliest(until, head_until))


def _across(players: Sequence[Row], columns: int, rows: int) -> int:
    """How many players share a line: as few as will show everyone at once, or failing that soon."""
    digits = max((len(_score(row)) for row in players), default=0)
    names = [plain_name(row) for row in players]

    def choices(letters: int) -> range:
        cell = max((len(name[:letters]) for name in names), default=0) + digits + 2
        return range(1, max(1, columns // cell) + 1)

    for across in choices(GOOD_NAME):
        if len(names) <= across * (rows - 1) or _spare(len(names), across, columns, rows):
            return across
    alike = len({name[:SHORTEST_NAME] for name in names}) < len(names)
    paged = choices(GOOD_NAME if alike else SHORTEST_NAME)
    return next((n for n in paged if len(names) <= n * (rows - 1) * MOST_PAGES), paged[-1])


def _spare(players: int, across: int, columns: int, rows: int) -> int:
    """The cells left for the headline, if everyone fits only by sharing its line."""
    spare = across * rows - players
    return spare if 0 < spare < across and spare * (columns // across) > SHORTEST_HEADLINE else 0


def _score(row: Row) -> str:
    # Translators: on a tiny display, in place of the score of one who is out. At most 4 letters.
    return plain(pgettext("scoreboard", "out")) if row.mark == "out" else str(row.score)


def _cells(players: Sequence[Row], width: int) -> list[str]:
    digits = max((len(_score(row)) for row in players), default=0)
    room = max(1, width - digits - 1)
    return [
        f"{name:<{room}}{MARKS.get(row.mark, ' ')}{_score(row):>{digits}}"[:width]
        for name, row in zip(short_names(players, room), players, strict=True)
    ]


def _lines(cells: list[str], across: int, width: int) -> list[str]:
    return [
        "".join(cell.ljust(width) for cell in cells[first : first + across])
        for first in range(0, len(cells), across)
    ]


def _headline(
    board: Board, width: int, height: int, now: int, since: int
) -> tuple[list[str], int | None]:
    lines = wrap(plain_headline(board), width)
    ticks = None
    if board.urgent:
        lines = [line.center(width) for line in lines]
    elif board.ends_at is not None:
        left = max(0, -((now - board.ends_at) // SECOND))
        clock = f"{left // 60}:{left % 60:02}"
        ticks = board.ends_at - (left - 1) * SECOND if left else None
        beside = lines.pop() if lines and len(lines[-1]) + len(clock) < width else ""
        lines.append(beside + clock.rjust(width - len(beside)))
    shown, until = _take_turns(lines or [""], height, now, since)
    return shown, earliest(until, ticks)


def _take_turns(
    lines: list[str], height: int, now: int, since: int
) -> tuple[list[str], int | None]:
    if len(lines) <= height:
        return lines, None
    turn = (now - since) // PAGE_TIME
    first = turn % -(-len(lines) // height) * height
    shown = lines[first : first + height]
    return shown + [""] * (height - len(shown)), since + (turn + 1) * PAGE_TIME
