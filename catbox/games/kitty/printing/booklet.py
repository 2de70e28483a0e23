"""The mat as a booklet: the clock face in tiles, then a sheet of mice to cut out."""

from reportlab.pdfgen.canvas import Canvas

from catbox.core.inputs import COLOURS
from catbox.devices.paper import MARGIN, Booklet, Paper
from catbox.games.kitty.printing import mouse
from catbox.games.kitty.printing.clock import draw_clock
from catbox.games.kitty.printing.layout import Layout
from catbox.games.kitty.printing.tiles import OVERLAP, Tile, tile

RULER = 100
_MICE_STEPS = (
    "Glue this sheet to stiff card, then cut out a back and a belly for each mouse.",
    "Reed sensors: glue the magnet in the dashed box. Light sensors: leave it out, and colour "
    "the underside black.",
    "Glue on 20 cm of thin, flat ribbon as a tail. Glue the back on top, and tape all round "
    "the edge.",
    "Swallowed magnets can kill. Seal each one in, check the mice before play, and keep them "
    "from under-threes.",
)


def mat_booklet(layout: Layout, paper: Paper) -> Booklet:
    booklet = Booklet(f"catbox mat for a bowl of {layout.bowl:g} mm")
    way_up, tiles = tile(layout.side, paper)
    for part in tiles:
        pen = booklet.sheet(way_up)
        _draw_tile(pen, way_up, layout, part)
        _draw_footer(pen, _caption(layout, part, tiles[-1]))
    pen = booklet.sheet(paper)
    _draw_mice(pen, paper)
    _draw_footer(pen, "The upright ruler must measure the same.")
    return booklet


def _caption(layout: Layout, part: Tile, last: Tile) -> str:
    place = f"Row {part.row + 1} of {last.row + 1}, column {part.column + 1} of {last.column + 1}."
    edges = [edge for edge, joins in (("top", part.row), ("left", part.column)) if joins]
    if not edges:
        return f"{place} For a bowl of {layout.bowl:g} mm. Start with this sheet."
    return (
        f"{place} Cut along the frame's {' and '.join(edges)} edge, "
        "and glue it to the dashed line of the sheet that it joins."
    )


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


def _draw_mice(pen: Canvas, paper: Paper) -> None:
    top = paper.height - MARGIN
    pen.setFont("Helvetica-Bold", 6)
    pen.drawString(MARGIN, top - 6, "Six mice")
    for number, step in enumerate(_MICE_STEPS, 1):
        pen.setFont("Helvetica-Bold" if step is _MICE_STEPS[-1] else "Helvetica", 3.2)
        pen.drawString(MARGIN, top - 8 - 5 * number, f"{number}. {step}")
    for place, colour in enumerate(COLOURS):
        row, column = divmod(place, 2)
        pen.saveState()
        pen.translate(MARGIN + 36 + 86 * column, top - 60 - 60 * row)
        mouse.draw_body(pen, mouse.PAINTS[colour])
        mouse.draw_face(pen)
        mouse.draw_name(pen, colour, 5)
        pen.translate(40, 0)
        mouse.draw_body(pen, "#ffffff")
        mouse.draw_sensor(pen, "magnet")
        pen.drawCentredString(0, 11, "tail")
        pen.restoreState()
    # A printer may stretch the length of a sheet and not its width.
    pen.saveState()
    pen.translate(MARGIN + 8, 80)
    pen.rotate(90)
    _draw_ruler(pen)
    pen.restoreState()


def _draw_footer(pen: Canvas, caption: str) -> None:
    pen.setFont("Helvetica", 3)
    pen.drawString(MARGIN, MARGIN + 11.5, caption)
    pen.drawString(MARGIN + RULER + 7, MARGIN + 4.5, f"This ruler must measure {RULER} mm.")
    pen.drawString(
        MARGIN + RULER + 7, MARGIN + 0.5, 'If not, print again at "Actual size" or 100%.'
    )
    pen.translate(MARGIN + 1, MARGIN)
    _draw_ruler(pen)


def _draw_ruler(pen: Canvas) -> None:
    pen.setFont("Helvetica", 2.6)
    pen.line(0, 0, RULER, 0)
    for mark in range(RULER + 1):
        pen.line(mark, 0, mark, 4.5 if mark % 10 == 0 else 3 if mark % 5 == 0 else 1.8)
        if mark % 10 == 0:
            pen.drawCentredString(mark, 5.5, str(mark))
