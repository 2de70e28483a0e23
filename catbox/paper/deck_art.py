"""Draws the pages' own pictures of the cards on paper. It reads only the SVG that they use."""

import re
from importlib.resources import files
from xml.etree.ElementTree import Element, fromstring

from reportlab.graphics import renderPDF, shapes
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 100, 140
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
    if kind == "text":
        words = shapes.String(0, 0, part.text or "", fontName=FONT, textAnchor="middle")
        words.fontSize, words.fillColor = size("font-size")[0], _paint(style, "fill")
        return shapes.Group(words, transform=[1, 0, 0, -1, *size("x", "y")])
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
