"""The pictures that are not harnesses: the header, and a lane from the side."""

from catbox.devices.pins.header import HEADER
from catbox.games.kitty.mat import BOARD, EYE, FOOT, SENSOR_HOLE, SPACER, Layout
from catbox.games.kitty.printing.pen import INK, PAINTS
from wiring.plan import USES

_ROLE_PAINTS = {"5V": "#ffb3b3", "3.3V": "#ffcf8a", "GND": "#b8b8b8"}
_COPPER, _FOAM, _BOARD = "#c8702a", "#9fd8e8", "#e3d5b8"
_CORK, _PCB = "#d9b382", "#2f5fa8"
_BOLD = ' font-weight="bold"'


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
        _text(320, 686, "Never let 5V touch any other pin.", style=_BOLD),
    ]
    return _svg(640, 700, "The Raspberry Pi header, with the pins that catbox uses", shapes)


def _position(place: int) -> str:
    role, use = HEADER[place], USES.get(place, "")
    side, anchor = (-1, "end") if place % 2 else (1, "start")
    x, y = 320 + 16 * side, 74 + 30 * ((place - 1) // 2)
    paint = _ROLE_PAINTS.get(role) or PAINTS.get(use.partition(" ")[0], "#e8f4ff")
    style = _BOLD if use else ' fill="#707070"'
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


def lane() -> str:
    layout, scale = Layout(), 4
    (inner, outer), strip = layout.sensors[:: layout.mice], layout.strips[0]

    def x(out: float) -> float:
        return 20 + scale * (out - 10)

    def y(up: float) -> float:
        return 190 - scale * up

    def block(start: float, end: float, bottom: float, top: float, paint: str) -> str:
        return _box(
            x(min(start, end)), y(top), scale * abs(end - start), scale * (top - bottom), paint
        )

    nose, foam, under = layout.rump - layout.mouse.length, layout.foam_height, -BOARD - SPACER
    assert layout.nose_stop
    shapes = [
        _text(20, 26, "One lane from the side, with the bowl about to land", "start", _BOLD),
        block(layout.rim - 14, layout.rim - 14 + FOOT, -BOARD - 32, -BOARD, _CORK),
        block(strip.start, strip.end, 0, foam, _FOAM),
        block(layout.nose_stop - 5, layout.nose_stop + 5, 0, foam, _FOAM),
        _line(f"M{x(strip.start)} {y(foam)}H{x(strip.end)}", _COPPER, 4),
        block(10, layout.side / 2, -BOARD, 0, _BOARD),
        block(nose, layout.rump, 0, layout.thickness, PAINTS["red"]),
        _line(f"M{x(layout.rump)} {y(1)}H{x(layout.side / 2 + 25)}", INK, 2),
        _line(f"M{x(layout.rim)} {y(19)}Q{x(layout.rim)} {y(34)} {x(70)} {y(36)}", "#777777", 6),
        _line(f"M{x(layout.rim)} {y(19)}V{y(23)}", _COPPER, 10),
    ]
    for sensor, way, name in ((inner, -1, "inner"), (outer, 1, "outer")):
        shapes += [
            block(sensor.out - SENSOR_HOLE / 2, sensor.out + SENSOR_HOLE / 2, -BOARD, 0, "white"),
            block(sensor.out - 3, sensor.out + 3, under, under + EYE, "#444444"),
            block(sensor.out + 8 * way, sensor.out + 22 * way, under, -BOARD, _BOARD),
            block(sensor.out - 4 * way, sensor.out + 28 * way, under - 1.6, under, _PCB),
            _text(x(sensor.out + 4 * way), y(-16), f"{name} sensor", "end"),
        ]
    shapes += [
        _text(x(nose + 24), y(4.5), f"mouse, {layout.thickness:g} mm thick"),
        _text(x(layout.rim + 3), y(21), "taped rim", "start"),
        _text(x(strip.end + 2), y(foam - 1), "tape A or B", "start"),
        _text(x(layout.rim + 8), y(6), f"foam, {foam:g} mm tall"),
        _text(x(layout.nose_stop), y(foam + 2), "nose stop"),
        _text(x(layout.side / 2 + 12), y(2.5), "tail"),
        _text(x(layout.side / 2 + 2), y(-4), f"board, {BOARD:g} mm", "start"),
        _text(x(inner.out - 24), y(-7.5), f"spacer, {SPACER:g} mm", "end"),
        _text(x(layout.rim - 3), y(-27), "cork"),
    ]
    return _svg(720, 345, "One lane of the mat from the side", shapes)
