"""Progress as a chart: each player's median reaction, game by game."""

from collections.abc import Sequence
from itertools import cycle

from catbox.core.inputs import SEATS
from catbox.core.language import N_, _
from catbox.core.lines import seat_name
from catbox.games.kitty.history import svg
from catbox.games.kitty.history.records import Record
from catbox.games.kitty.history.svg import FAINT, PAPER, RULE, label, shape

TITLE = N_("Median reaction, game by game")
WIDTH, HEIGHT = 760, 380
LEFT, RIGHT, TOP, BOTTOM = 84, 560, 66, 322
MOST_LINES = 12
INKS = ("#0b62a4", "#b8480a", "#0a7a58", "#9c3d84", "#33261c", "#7d6400", "#5a4fcf")
BARS = "▁▂▃▄▅▆▇█"


def sparkline(record: Record, games: int = 12) -> str:
    times = [point.median_ms for point in record.progress[-games:]]
    low, high = min(times, default=0), max(times, default=0)
    return "".join(BARS[round((ms - low) / ((high - low) or 1) * 7)] for ms in times)


def _name(player: Record) -> str:
    return (
        seat_name(player.name)
        if player.id == f"seat:{player.name}" and player.name in SEATS
        else player.name
    )


def _from_first_to_last(player: Record) -> str:
    first, last = (f"{player.progress[end].median_ms:g}" for end in (0, -1))
    return _("{name}: from {first} to {last} ms.", name=_name(player), first=first, last=last)


def progress_svg(players: Sequence[Record]) -> str:
    """The chart. Each line ends in its player's name, so that colour is never the only clue."""
    players = [player for player in players if player.progress][:MOST_LINES]
    if not players:
        empty = _("Nobody has been timed yet. Play a game!")
        return svg.picture(_(TITLE), empty, WIDTH, 90, [label(empty, 20, 64, fill=FAINT)])
    points = [point for player in players for point in player.progress]
    games = sorted({point.game for point in points})
    low = max(0, min(point.median_ms for point in points) - 30)
    high = max(point.median_ms for point in points) + 30

    def x(game: int) -> float:
        return LEFT + (RIGHT - LEFT) * (games.index(game) + 0.5) / len(games)

    def y(ms: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (ms - low) / (high - low)

    parts = [label(_("lower is quicker"), WIDTH - 20, 34, text_anchor="end", fill=FAINT)]
    for ms in svg.ticks(low, high, 6):
        parts.append(shape("line", x1=LEFT, x2=RIGHT, y1=y(ms), y2=y(ms), stroke=RULE))
        parts.append(label(_("{n} ms", n=ms), LEFT - 8, y(ms) + 5, text_anchor="end", fill=FAINT))
    for game in games[:: -(-len(games) // 8)]:
        parts.append(label(str(game), x(game), BOTTOM + 20, text_anchor="middle", fill=FAINT))
    axis = (
        _("game") if all(p.finished for p in points) else _("game (a hollow dot was not finished)")
    )
    parts.append(label(axis, (LEFT + RIGHT) / 2, BOTTOM + 42, text_anchor="middle", fill=FAINT))

    players.sort(key=lambda player: -player.progress[-1].median_ms)
    name_y = 0.0
    for place, (player, ink) in enumerate(zip(players, cycle(INKS))):
        line = [(x(point.game), y(point.median_ms)) for point in player.progress]
        path = " ".join(f"{across:.1f},{down:.1f}" for across, down in line)
        parts.append(shape("polyline", points=path, fill="none", stroke=ink, stroke_width=2.5))
        for (across, down), point in zip(line, player.progress, strict=True):
            fill = ink if point.finished else PAPER
            parts.append(shape("circle", cx=across, cy=down, r=3.5, fill=fill, stroke=ink))
        end_x, end_y = line[-1]
        name_y = min(max(end_y, name_y + 18), BOTTOM + 18 * (place + 2 - len(players)))
        leader = f"M{end_x:.1f} {end_y:.1f}H{RIGHT}L{RIGHT + 12} {name_y:.1f}"
        parts.append(shape("path", d=leader, fill="none", stroke=ink, stroke_dasharray="2 3"))
        parts.append(
            svg.name_label(_name(player), RIGHT + 16, name_y + 5, WIDTH - RIGHT - 28, fill=ink)
        )
    summary = " ".join(map(_from_first_to_last, players))
    return svg.picture(_(TITLE), summary, WIDTH, HEIGHT, parts)
