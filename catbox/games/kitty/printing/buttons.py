"""The three buttons, and a card that shows what they do to a child who cannot read."""

from collections.abc import Callable

from reportlab.pdfgen.canvas import Canvas

from catbox.core.language import _, pgettext
from catbox.devices.wifi.hotspot import Hotspot
from catbox.games.kitty.mat import Mouse
from catbox.games.kitty.printing.mouse import draw_body, draw_face
from catbox.games.kitty.printing.pen import INK, PAINTS, disc, label, moved, polygon

Picture = Callable[[Canvas], None]  # about 30 mm square, about the origin

CELL_WIDTH, CELL_HEIGHT = 43, 52
CARD_WIDTH, GRID_HEIGHT, WIFI_HEIGHT = 4 * CELL_WIDTH, 4 * CELL_HEIGHT, 42
_WHITE, _SKIN = "#ffffff", "#f3cfae"


def card_height(wifi: Hotspot | None) -> float:
    return GRID_HEIGHT + (WIFI_HEIGHT if wifi else 0)


def button_name(name: str) -> str:
    return {
        "start": pgettext("name of a button", "start"),
        "undo": pgettext("name of a button", "undo"),
        "pick": pgettext("name of a button", "pick"),
    }[name]


def draw_button(pen: Canvas, name: str, radius: float) -> None:
    paint, sign = _BUTTONS[name]
    disc(pen, paint, 0, 0, radius)
    with moved(pen, scale=radius / 20):
        sign(pen)


def draw_card(pen: Canvas, wifi: Hotspot | None, port: int) -> None:
    """From its top left corner."""
    pen.setStrokeColor(INK)
    pen.setLineWidth(0.5)
    pen.setLineJoin(1)
    pen.setLineCap(1)
    pen.roundRect(0, -card_height(wifi), CARD_WIDTH, card_height(wifi), 5)
    for line in (1, 2, 3):
        pen.line(0, -line * CELL_HEIGHT, CARD_WIDTH, -line * CELL_HEIGHT)
        pen.line(line * CELL_WIDTH, 0, line * CELL_WIDTH, -GRID_HEIGHT)
    for row, cells in enumerate(_card()):
        for column, (picture, words) in enumerate(cells):
            with moved(pen, (column + 0.5) * CELL_WIDTH, -row * CELL_HEIGHT - 22):
                is_heading = not (row and column)
                label(pen, 0, -24, words, 3.6, bold=is_heading, width=CELL_WIDTH - 3, height=9)
                picture(pen)
    if wifi:
        pen.line(0, -GRID_HEIGHT, CARD_WIDTH, -GRID_HEIGHT)
        with moved(pen, 0, -GRID_HEIGHT - WIFI_HEIGHT / 2):
            _draw_wifi(pen, wifi, port)


def _draw_wifi(pen: Canvas, wifi: Hotspot, port: int) -> None:
    import segno

    rows, side = segno.make(wifi.qr, micro=False).matrix, WIFI_HEIGHT - 10
    dots = pen.beginPath()
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            dots.rect(x, -y - 1, 1, 1)
    with moved(pen, (CELL_WIDTH - side) / 2, side / 2, scale=side / len(rows)):
        pen.setFillColor("#000000")
        pen.drawPath(dots, stroke=0, fill=1)
    lines = (
        _("Away from home, join the box's own Wi-Fi"),
        _("Name: {name}", name=wifi.name),
        _("Password: {password}", password=wifi.password),
        _("Then open {address}", address=f"http://{wifi.address}:{port}"),
    )
    for line, words in enumerate(lines):
        y, room = 12 - 8 * line, 3 * CELL_WIDTH - 6
        label(pen, 2.5 * CELL_WIDTH, y, words, 5, bold=not line, width=room)


def _stroke(pen: Canvas, paint: str, width: float, *points: tuple[float, float]) -> None:
    with moved(pen):
        pen.setStrokeColor(paint)
        pen.setLineWidth(width)
        pen.setLineCap(1)
        pen.lines([(*points[at], *points[at + 1]) for at in range(len(points) - 1)])


def _play(pen: Canvas) -> None:
    polygon(pen, INK, (-7, -11), (12, 0), (-7, 11))


def _back(pen: Canvas) -> None:
    with moved(pen):
        pen.setLineWidth(4)
        pen.arc(-6, -10, 10, 6, -90, 180)
        pen.lines([(2.1, 6, -4, 6), (2.1, -10, -7, -10)])
    polygon(pen, INK, (-13, 6), (-3, 13), (-3, -1))


def _forward(pen: Canvas) -> None:
    with moved(pen):
        pen.scale(-1, 1)
        _back(pen)


def _paw(pen: Canvas) -> None:
    pen.setFillColor(INK)
    pen.ellipse(-7.5, -11, 7.5, 1, fill=1)
    for x, y in ((-10, 2), (-4, 8), (4, 8), (10, 2)):
        disc(pen, INK, x, y, 3.1)


def _mouse(pen: Canvas, x: float, y: float, turn: float, scale: float) -> None:
    mouse = Mouse()
    with moved(pen, x, y, turn, scale), moved(pen, 0, -mouse.length / 2):
        pen.setLineWidth(0.4 / scale)
        pen.bezier(0, 0, 8, -8, -8, -12, 2, -20)
        draw_body(pen, mouse, PAINTS["red"])
        draw_face(pen, mouse)


def _bowl(pen: Canvas, x: float, y: float, radius: float) -> None:
    pen.setFillColor("#cfe3f7")
    pen.wedge(x - radius, y - radius, x + radius, y + radius, 0, 180, fill=1)


def _cat(pen: Canvas) -> None:
    fur = "#f5b35c"
    for side in (-1, 1):
        polygon(pen, fur, (side * 3, 10), (side * 13, 17), (side * 13, 2))
    disc(pen, fur, 0, -1, 14)
    for side in (-1, 1):
        disc(pen, INK, side * 5.5, 2, 1.6)
        pen.lines([(side * 5, -4, side * 18, -2), (side * 5, -5.5, side * 18, -8)])
    polygon(pen, INK, (-2, -3), (2, -3), (0, -5.5))


def _finger(pen: Canvas, x: float) -> None:
    """A hand that presses a button."""
    with moved(pen, x):
        pen.setFillColor("#bbbbbb")
        pen.roundRect(-8, -15, 16, 4, 1.5, fill=1)
        pen.setFillColor(_SKIN)
        pen.roundRect(-2.2, -11, 4.4, 18, 2.2, fill=1)
        for knuckle in (2.2, 5.6):
            pen.roundRect(knuckle, -1, 3.4, 8, 1.7, fill=1)
        pen.roundRect(-5.6, 0, 3.4, 8, 1.7, fill=1)
        pen.roundRect(-5, 4, 14, 11, 3, fill=1)


def _tap(pen: Canvas) -> None:
    _finger(pen, 0)
    for side in (-1, 1):
        pen.lines([(side * 6, -8, side * 10, -4), (side * 9, -10, side * 14, -8)])


def _hold(pen: Canvas) -> None:
    _finger(pen, -9)
    polygon(pen, _WHITE, (6, 9), (18, 9), (12, -2))
    polygon(pen, PAINTS["yellow"], (8.2, 5), (15.8, 5), (12, -2))
    polygon(pen, PAINTS["yellow"], (6, -13), (18, -13), (12, -2))
    for y in (9.5, -13.5):
        _stroke(pen, INK, 1.6, (5, y), (19, y))


def _asking(pen: Canvas) -> None:
    pen.setFillColor(_WHITE)
    pen.roundRect(-15, -8, 30, 23, 7, fill=1)
    polygon(pen, _WHITE, (-7, -8), (-11, -16), (1, -8))
    _stroke(pen, _WHITE, 0.8, (-6.4, -8), (0, -8))
    label(pen, 0, 3.5, "?", 20, bold=True)


def _play_or_pause(pen: Canvas) -> None:
    _mouse(pen, 3, 7, -90, 0.42)
    with moved(pen, -8, -10, scale=0.5):
        _play(pen)
    for x in (6, 11):
        _stroke(pen, INK, 2.8, (x, -14.2), (x, -5.8))


def _sleep(pen: Canvas) -> None:
    moon = pen.beginPath()
    moon.moveTo(0, 14)
    moon.curveTo(-22, 10, -16, -22, 10, -10)
    moon.curveTo(-5, -10, -9, 5, 0, 14)
    pen.setFillColor(PAINTS["yellow"])
    pen.drawPath(moon, fill=1)
    for x, y, size in ((4, 0, 6), (9, 5, 8), (15, 11, 10)):
        label(pen, x, y, "z", size, bold=True)


def _yes(pen: Canvas) -> None:
    _stroke(pen, "#2e9e44", 5, (-11, 0), (-4, -9), (12, 11))


def _rub_out(pen: Canvas) -> None:
    _bowl(pen, 0, -9, 16)
    _mouse(pen, 2, -3, -90, 0.28)
    for side in (-1, 1):
        _stroke(pen, "#d42a20", 2.2, (-13, side * 13), (13, -side * 13))


def _bring_back(pen: Canvas) -> None:
    _bowl(pen, 0, -15, 16)
    _mouse(pen, 2, -9, -90, 0.28)
    with moved(pen, 0, 10, scale=0.55):
        _forward(pen)


def _turn_round(pen: Canvas) -> None:
    _bowl(pen, -10, -5, 10)
    _mouse(pen, 13, 2, 0, 0.3)
    for turn in (0, 180):
        with moved(pen, turn=turn):
            _stroke(pen, INK, 1.8, (-8, 14), (3, 14))
            polygon(pen, INK, (3, 17.5), (9, 14), (3, 10.5))


def _next(pen: Canvas) -> None:
    for x, paint in ((-12, _WHITE), (0, PAINTS["blue"]), (12, _WHITE)):
        disc(pen, paint, x, -8, 4.5)
    with moved(pen):
        pen.setLineWidth(1.8)
        pen.bezier(0, -1, 1, 12, 12, 12, 12, 3)
    polygon(pen, INK, (8.5, 4), (15.5, 4), (12, -2))


def _button(name: str) -> tuple[Picture, str]:
    return lambda pen: draw_button(pen, name, 17), button_name(name)


_BUTTONS: dict[str, tuple[str, Picture]] = {
    "start": (PAINTS["green"], _play),
    "undo": (PAINTS["yellow"], _back),
    "pick": (PAINTS["blue"], _paw),
}


def _card() -> tuple[tuple[tuple[Picture, str], ...], ...]:
    return (
        (
            (_cat, _("The buttons")),
            (_tap, pgettext("button card", "tap")),
            (_hold, pgettext("button card", "hold")),
            (_asking, pgettext("button card", "tap when the box asks")),
        ),
        (
            _button("start"),
            (_play_or_pause, pgettext("button card", "play, or pause")),
            (_sleep, pgettext("button card", "switch off")),
            (_yes, pgettext("button card", "yes")),
        ),
        (
            _button("undo"),
            (_rub_out, pgettext("button card", "undo the last throw")),
            (_turn_round, pgettext("button card", "turn round a close call")),
            (_back, pgettext("button card", "go back")),
        ),
        (
            _button("pick"),
            (_asking, pgettext("button card", "hear the menu")),
            (_bring_back, pgettext("button card", "redo the throw")),
            (_next, pgettext("button card", "next choice")),
        ),
    )
