"""The pictures that are not harnesses: the header, a slot and the bowl switch."""

from catbox.devices.pins.header import HEADER
from catbox.games.kitty.bodies.layout import MAGNET_WIDTH, PAD_REACH, RUN, Layout
from catbox.games.kitty.printing.pen import INK, PAINTS
from wiring.plan import USES

_ROLE_PAINTS = {"5V": "#ffb3b3", "3.3V": "#ffcf8a", "GND": "#b8b8b8"}
_COPPER, _FOAM, _BOARD = "#c8702a", "#9fd8e8", "#e3d5b8"


def _svg(width: int, height: int, title: str, shapes: list[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="14" fill="{INK}">'
    )
    backdrop = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([opening, f"<title>{title}</title>", backdrop, *shapes, "</svg>\n"])


def _text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}"{style}>{words}</text>'


def _box(x: float, y: float, width: float, height: float, paint: str, corner: int = 0) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" '
        f'fill="{paint}" stroke="{INK}"/>'
    )


def _line(path: str, paint: str = INK, width: int = 1) -> str:
    return f'<path d="{path}" fill="none" stroke="{paint}" stroke-width="{width}"/>'


def header() -> str:
    shapes = [
        _text(320, 24, "The header from above. The SD card is at this end."),
        _text(20, 50, "← middle of the Pi", "start"),
        _text(620, 50, "edge of the Pi →", "end"),
        _box(286, 56, 68, 606, "#2f6b45", 6),
        *map(_position, HEADER),
        _text(320, 686, "Never let 5V touch any other pin.", style=' font-weight="bold"'),
    ]
    return _svg(640, 700, "The Raspberry Pi header, with the pins that catbox uses", shapes)


def _position(place: int) -> str:
    role, use = HEADER[place], USES.get(place, "")
    side, anchor = (-1, "end") if place % 2 else (1, "start")
    x, y = 320 + 16 * side, 74 + 30 * ((place - 1) // 2)
    paint = _ROLE_PAINTS.get(role) or PAINTS.get(use.removesuffix(" mouse"), "#e8f4ff")
    style = ' font-weight="bold"' if use else ' fill="#707070"'
    return "".join(
        [
            "<g>",
            _box(x - 13, y - 13, 26, 26, paint if use else "#86ab94", 0 if place == 1 else 13),
            _text(x, y + 5, place),
            _text(x + 26 * side, y + 5, role, anchor, style),
            _text(x + 96 * side, y + 5, use, anchor) if use else "",
            "</g>",
        ]
    )


def slot() -> str:
    shapes = []
    for row, layout in enumerate((Layout(kind="infrared"), Layout(kind="reed"))):
        for column, (travel, title) in enumerate(((0, "at rest"), (RUN, "letting go"))):
            shapes += [
                f'<g transform="translate({20 + 400 * column} {190 * row})">',
                _text(
                    0, 26, f"{layout.kind.capitalize()}, {title}", "start", ' font-weight="bold"'
                ),
                *_slot_from_the_side(layout, travel),
                "</g>",
            ]
    return _svg(810, 384, "A sensor lets go as the rump crosses the circle", shapes)


def _slot_from_the_side(layout: Layout, travel: float) -> list[str]:
    def x(inside: float) -> float:
        """Where a point is drawn that lies so many mm inside the circle."""
        return 280 - 4 * inside

    mouse, sensor, rump = layout.mouse, layout.rim - layout.sensor, RUN - travel
    shapes = [
        _box(0, 104, 370, 16, _BOARD),
        _box(x(rump + mouse.length), 60, 4 * mouse.length, 44, PAINTS["red"], 4),
        _line(f"M{x(rump)} 100H370", "#d02090", 2),
        _text(x(rump + mouse.length) + 6, 86, "nose", "start"),
        _text(x(rump) - 6, 86, "rump", "end"),
        _text(350, 92, "tail"),
        _line(f"M{x(0)} 50V172M{x(sensor)} 150V172M{x(sensor)} 164H{x(0)}"),
        _text(x(0), 44, "circle"),
        _text(x(sensor / 2), 158, f"{sensor:g} mm"),
    ]
    if not layout.magnetic:
        return [
            *shapes,
            _box(x(sensor + 6), 104, 48, 16, "white"),
            _box(x(sensor + 3), 112, 24, 30, "#555555"),
            _text(x(sensor + 4), 140, "sensor", "end"),
        ]
    magnet, width = rump + mouse.magnet, 4 * MAGNET_WIDTH
    return [
        *shapes,
        _box(x(magnet) - width / 2, 66, width, 34, "#dddddd"),
        _text(x(magnet), 88, "magnet"),
        _box(x(sensor) - width / 2, 120, width, 26, "white"),
        _text(x(sensor), 138, "reed"),
    ]


def bowl_switch() -> str:
    bold = ' font-weight="bold"'
    from_the_side = [
        _text(20, 26, "From the side", "start", bold),
        _box(20, 190, 420, 14, _BOARD),
        _box(40, 180, 80, 10, _FOAM),
        _line("M40 179H120", _COPPER, 3),
        _line("M80 176C84 30 376 30 380 176", "#777777", 5),
        _line("M82 158L80 177M378 158L380 177", _COPPER, 8),
        _box(290, 168, 72, 22, PAINTS["red"], 10),
        _line("M362 187H440", "#d02090", 2),
        _box(296, 194, 16, 26, "white"),
        _text(230, 110, "plastic bowl"),
        _text(94, 160, "copper tape round the rim", "start"),
        _text(326, 184, "mouse"),
        _text(304, 238, "sensor"),
        _text(392, 176, "tail", "start"),
        _line("M80 186V224"),
        _text(20, 238, "pad: copper on 3 mm of soft foam", "start"),
    ]
    from_above = [
        _text(490, 26, "One pad from above", "start", bold),
        _box(564, 50, 52, 160, _FOAM),
        _box(564, 50, 20, 160, _COPPER),
        _box(596, 50, 20, 160, _COPPER),
        _line("M490 145Q590 115 690 145", "#777777", 5),
        '<g stroke-dasharray="5 4">',
        _line("M490 85Q590 55 690 85M490 205Q590 175 690 205", "#777777", 2),
        "</g>",
        _text(698, 92, "off centre", "start"),
        _text(698, 152, "rim", "start"),
        _text(698, 212, "off centre", "start"),
        _text(574, 45, "A"),
        _text(606, 45, "B"),
        _text(490, 238, f"The rim joins A to B anywhere on {2 * PAD_REACH:g} mm.", "start"),
    ]
    return _svg(790, 256, "The bowl switch", from_the_side + from_above)
