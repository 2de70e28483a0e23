"""The deck, nine cards to a sheet, drawn from the same SVG as the pages."""

import re
from collections.abc import Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, fromstring

from reportlab.graphics import renderPDF, shapes
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from catbox.core.language import _
from catbox.devices.lettering import fitted
from catbox.devices.paper import Booklet, Paper
from catbox.games.cards.rules.deck import DECK, POWERS, title

WIDTH, HEIGHT = 100, 140  # of a card in the SVG
CARD_WIDTH = 59.0  # mm: the largest at which three rows and their marks fit on Letter
CARD_HEIGHT = CARD_WIDTH * HEIGHT / WIDTH
ACROSS = 3
MARK = 3.0
FONT = "Fredoka One"
_INK = {"stroke": "#2b1633", "stroke-width": "2", "fill": "#2b1633"}
_INHERITED = ("fill", "fill-opacity", "stroke", "stroke-width", "stroke-linecap", "color")

Style = dict[str, str]


class Pictures:
    def __init__(self) -> None:
        drawing = fromstring((files("catbox.games.cards") / "page" / "deck.svg").read_bytes())
        self._parts = {part.get("id"): part for part in drawing.iter()}
        with (files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf").open("rb") as font:
            registerFont(TTFont(FONT, font))

    def draw(self, pen: Canvas, card: str, x: float, y: float, width: float) -> None:
        """With its bottom left corner at x, y."""
        scale = width / WIDTH
        upright = shapes.Group(self._shape(self._parts[f"card-{card}"], _INK))
        upright.transform = (scale, 0, 0, -scale, 0, HEIGHT * scale)
        renderPDF.draw(shapes.Drawing(width, HEIGHT * scale, upright), pen, x, y)
        if card in POWERS:
            name = fitted(title(card), 20 * scale, 84 * scale, bold=True, font=FONT)
            pen.setFont(name.font, name.size)
            pen.setFillColor(_INK["fill"])
            pen.drawCentredString(x + width / 2, y + 10 * scale, name.lines[0])

    def _shape(self, part: Element, style: Style) -> shapes.Group:
        style = style | {name: part.attrib[name] for name in _INHERITED if name in part.attrib}
        group = shapes.Group()
        for step, figures in re.findall(r"(\w+)\((.*?)\)", part.get("transform", "")):
            numbers = [float(figure) for figure in figures.split()]
            getattr(group, step)(*(numbers * 2 if step == "scale" else numbers))
        kind = part.tag.rpartition("}")[2]
        if kind in ("g", "use"):
            for child in part if kind == "g" else [self._parts[part.attrib["href"][1:]]]:
                group.add(self._shape(child, style))
        else:
            group.add(_outline(kind, part, style))
        return group


def _outline(kind: str, part: Element, style: Style) -> shapes.Shape:
    def size(*names: str) -> list[float]:
        return [float(part.get(name, 0)) for name in names]

    shape: shapes.SolidShape
    if kind == "path":
        shape = SvgPath(part.attrib["d"], fillMode=1, fillColor=_paint(style, "fill"))
    elif kind == "rect":
        shape = shapes.Rect(*size("x", "y", "width", "height", "rx", "rx"))
    elif kind == "circle":
        shape = shapes.Circle(*size("cx", "cy", "r"))
    else:
        shape = shapes.Ellipse(*size("cx", "cy", "rx", "ry"))
    shape.fillColor, shape.strokeColor = _paint(style, "fill"), _paint(style, "stroke")
    shape.fillOpacity = float(style.get("fill-opacity", 1))
    shape.strokeWidth = float(style["stroke-width"])
    shape.strokeLineCap = 0 if style.get("stroke-linecap") == "butt" else 1
    shape.strokeLineJoin = 1
    return shape


def _paint(style: Style, name: str) -> Color | None:
    paint = style["color"] if style[name] == "currentColor" else style[name]
    if paint == "none":
        return None
    return HexColor("#ffffff" if paint == "#fff" else paint)


def deck_booklet(paper: Paper, *, backs: bool) -> Booklet:
    """Each sheet is centred, so that its backs line up when printed on the other side."""
    booklet, pictures = Booklet(_("Cats Chase Mice")), Pictures()
    for first in range(0, len(DECK), ACROSS**2):
        cards = [str(card) for card in DECK[first : first + ACROSS**2]]
        _lay_out(booklet.sheet(paper), paper, pictures, cards)
        if backs:
            _lay_out(booklet.sheet(paper), paper, pictures, ["back"] * len(cards))
    return booklet


def _lay_out(pen: Canvas, paper: Paper, pictures: Pictures, cards: Sequence[str]) -> None:
    left = (paper.width - ACROSS * CARD_WIDTH) / 2
    bottom = (paper.height - ACROSS * CARD_HEIGHT) / 2
    for cut in range(ACROSS + 1):
        x, y = left + cut * CARD_WIDTH, bottom + cut * CARD_HEIGHT
        for end in (bottom - MARK, paper.height - bottom):
            pen.line(x, end, x, end + MARK)
        for end in (left - MARK, paper.width - left):
            pen.line(end, y, end + MARK, y)
    for place, card in enumerate(cards):
        row, column = divmod(place, ACROSS)
        y = bottom + (ACROSS - 1 - row) * CARD_HEIGHT
        pictures.draw(pen, card, left + column * CARD_WIDTH, y, CARD_WIDTH)
