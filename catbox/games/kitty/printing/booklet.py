"""The mat as a booklet: its top in tiles, its underside, the mice, and the buttons' card."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from catbox.core.language import _, pgettext
from catbox.devices.lettering import fitted
from catbox.devices.paper import MARGIN, Booklet, Paper
from catbox.devices.pins.settings import DEFAULT_PINS
from catbox.devices.wifi.hotspot import Hotspot, stored_hotspot
from catbox.games.kitty.mat import Layout
from catbox.games.kitty.printing import buttons, cutouts, underside
from catbox.games.kitty.printing.clock import draw_clock
from catbox.games.kitty.printing.cutouts import Piece
from catbox.games.kitty.printing.pen import moved
from catbox.games.kitty.printing.tiles import FOOTER, OVERLAP, Tile, tile
from catbox.settings.model import Settings

RULER = 100
GUTTER = 4  # between pieces, for the scissors


def booklet_for(layout: Layout, paper: Paper, settings: Settings, data: Path) -> Booklet:
    """With one box's pins, and its own Wi-Fi if it has that."""
    pins = DEFAULT_PINS | {name: wire.pin for name, wire in settings.wires().items()}
    pins.update(zip(["die"], settings.die.pins(), strict=False))
    booklet = Booklet(_("catbox mat for a bowl of {bowl} mm", bowl=round(layout.bowl)))
    way_up, tiles = tile(layout, paper)
    for part in tiles:
        pen = booklet.sheet(way_up)
        _draw_tile(pen, way_up, layout, part)
        _draw_footer(pen, way_up, _caption(layout, part, tiles[-1]))
    _add_underside(booklet, paper, layout, pins)
    _add_mice(booklet, paper, layout)
    _add_card(booklet, paper, stored_hotspot(data), settings.web.port)
    return booklet


def _caption(layout: Layout, part: Tile, last: Tile) -> str:
    place = _(
        "Row {row} of {rows}, column {column} of {columns}.",
        row=part.row + 1,
        rows=last.row + 1,
        column=part.column + 1,
        columns=last.column + 1,
    )
    if not (part.row or part.column):
        what = _(
            "For a bowl of {bowl} mm. Sensors: {kind}. Start here.",
            bowl=round(layout.bowl),
            kind=_sensors(layout),
        )
        return f"{place} {what}"
    if part.row and part.column:
        cut = _("Cut along the frame's top and left edges.")
    elif part.row:
        cut = _("Cut along the frame's top edge.")
    else:
        cut = _("Cut along the frame's left edge.")
    return " ".join([place, cut, _("Glue it to the dashed line of the sheet that it joins.")])


def _sensors(layout: Layout) -> str:
    return {
        "reed": pgettext("kind of sensor", "reed"),
        "hall": pgettext("kind of sensor", "Hall"),
        "infrared": pgettext("kind of sensor", "infrared"),
        "light": pgettext("kind of sensor", "light"),
        "switch": pgettext("kind of sensor", "switch"),
    }[layout.kind]


def _draw_tile(pen: Canvas, paper: Paper, layout: Layout, part: Tile) -> None:
    pen.saveState()
    pen.translate(MARGIN, paper.height - MARGIN - part.height)
    pen.setStrokeColor("#888888")
    frame = pen.beginPath()
    frame.rect(0, 0, part.width, part.height)
    pen.clipPath(frame)

    pen.saveState()
    pen.translate(layout.side / 2 - part.left, part.top + part.height - layout.side / 2)
    draw_clock(pen, layout)
    pen.restoreState()

    pen.setDash(3, 2)
    if part.left + part.width < layout.side - OVERLAP:
        pen.line(part.width - OVERLAP, 0, part.width - OVERLAP, part.height)
    if part.top + part.height < layout.side - OVERLAP:
        pen.line(0, OVERLAP, part.width, OVERLAP)
    pen.restoreState()


def _add_underside(booklet: Booklet, paper: Paper, layout: Layout, pins: Mapping[str, int]) -> None:
    pen, room = booklet.sheet(paper), paper.width - 2 * MARGIN
    top = _draw_steps(pen, _("The mat"), underside.steps(layout), paper)
    size = min(room, top - MARGIN - FOOTER)
    with moved(pen, paper.width / 2, top - size / 2, scale=size / layout.side):
        underside.draw_underside(pen, layout, pins)
    _draw_footer(pen, paper, _("The finished mat from below, smaller than it is."))


def _add_mice(booklet: Booklet, paper: Paper, layout: Layout) -> None:
    pen, room = booklet.sheet(paper), paper.width - 2 * MARGIN
    warning = _(cutouts.WARNING) if layout.magnetic else ""
    top = _draw_steps(pen, _("The mice"), cutouts.steps(layout), paper, warning)
    caption = _("Cut out the pieces once you have glued this sheet to card.")
    for row in _rows(cutouts.pieces(layout), room):
        height = max(piece.height for piece in row)
        if top - height < MARGIN + FOOTER:
            _draw_footer(pen, paper, caption)
            pen, top = booklet.sheet(paper), paper.height - MARGIN
        left = MARGIN
        for piece in row:
            with moved(pen, left + piece.width / 2, top - height):
                piece.draw(pen)
            left += piece.width + GUTTER
        top -= height + GUTTER
    _draw_footer(pen, paper, caption)


def _draw_steps(
    pen: Canvas, title: str, steps: Sequence[str], paper: Paper, warning: str = ""
) -> float:
    """Returns how far down the sheet they reach."""
    top, room = paper.height - MARGIN, paper.width - 2 * MARGIN
    paragraphs = [(title, 6.0, True)]
    for number, step in enumerate(steps, 1):
        paragraphs.append((f"{number}. {_(step)}", 3.2, False))
    if warning:
        paragraphs.append((warning, 3.2, True))
    for words, size, bold in paragraphs:
        text = fitted(words, size, room, inf, bold=bold)
        pen.setFont(text.font, text.size)
        for line in text.lines:
            top -= size + 1
            pen.drawString(MARGIN, top, line)
        top -= 1
    return top - GUTTER


def _rows(pieces: Iterable[Piece], room: float) -> Iterator[list[Piece]]:
    row: list[Piece] = []
    for piece in pieces:
        if sum(each.width + GUTTER for each in row) + piece.width > room:
            yield row
            row = []
        row.append(piece)
    yield row


def _add_card(booklet: Booklet, paper: Paper, wifi: Hotspot | None, port: int) -> None:
    pen, top = booklet.sheet(paper), paper.height - MARGIN - 1
    scale = min(1, (top - MARGIN - FOOTER) / buttons.card_height(wifi))
    with moved(pen, paper.width - MARGIN - scale * buttons.CARD_WIDTH, top, scale=scale):
        buttons.draw_card(pen, wifi, port)
    # A printer may stretch the length of a sheet and not its width.
    with moved(pen, MARGIN + 8, 80, turn=90):
        _draw_ruler(pen)
    _draw_footer(
        pen, paper, _("Keep this card by the box. The upright ruler must measure the same.")
    )


def _draw_footer(pen: Canvas, paper: Paper, caption: str) -> None:
    for x, y, words in (
        (0, 11.5, caption),
        (RULER + 7, 4.5, _("This ruler must measure {length} mm.", length=RULER)),
        (RULER + 7, 0.5, _('If not, print again at "Actual size" or 100%.')),
    ):
        text = fitted(words, 3, paper.width - 2 * MARGIN - x)
        pen.setFont(text.font, text.size)
        pen.drawString(MARGIN + x, MARGIN + y, text.lines[0])
    pen.translate(MARGIN + 1, MARGIN)
    _draw_ruler(pen)


def _draw_ruler(pen: Canvas) -> None:
    pen.setFont("Helvetica", 2.6)
    pen.line(0, 0, RULER, 0)
    for mark in range(RULER + 1):
        pen.line(mark, 0, mark, 4.5 if mark % 10 == 0 else 3 if mark % 5 == 0 else 1.8)
        if mark % 10 == 0:
            pen.drawCentredString(mark, 5.5, str(mark))
