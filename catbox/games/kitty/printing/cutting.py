"""The board and the sensors' spacers as an SVG for a laser cutter: red is cut, blue is scored."""

from catbox.games.kitty.mat import BOARD, FOAM_WIDTH, FOOT, SPACER, Layout

_SPACER_SIDE, _GAP = 14, 2


def cutting_file(layout: Layout) -> str:
    """Seen from above, at true size, with the mat's middle at the origin."""
    side, half = layout.side, layout.side / 2
    cuts = [_square(-half, -half, side)]
    cuts += [_circle(*hole.at, hole.across) for hole in layout.holes]
    spacers = 0 if layout.magnetic else len(layout.sensors) * round(SPACER / BOARD)
    across, pitch = int(side // (_SPACER_SIDE + _GAP)), _SPACER_SIDE + _GAP
    places = [divmod(count, across) for count in range(spacers)]
    cuts += [
        _square(pitch * at - half, half + _GAP + pitch * row, _SPACER_SIDE) for row, at in places
    ]
    scores = [_circle(0, 0, layout.bowl), *(_circle(*foot, FOOT) for foot in layout.feet)]
    scores += [
        f'<rect x="{strip.aside - FOAM_WIDTH / 2:g}" y="{-strip.end:g}" width="{FOAM_WIDTH:g}" '
        f'height="{strip.length:g}" transform="rotate({strip.bearing:g})"/>'
        for strip in layout.strips
    ]
    if layout.magnetic:
        scores += [_circle(*sensor.at, 4) for sensor in layout.sensors]
    height = side + (pitch * (places[-1][0] + 1) if places else 0)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{side:g}mm" height="{height:g}mm" '
            f'viewBox="{-half:g} {-half:g} {side:g} {height:g}" fill="none" stroke-width="0.1">',
            f"<title>catbox mat: cut red, score blue, in board {BOARD:g} mm thick</title>",
            '<g id="score" stroke="#0000ff">',
            *scores,
            '</g>\n<g id="cut" stroke="#ff0000">',
            *reversed(cuts),  # the outline last, while the board is still held
            "</g>\n</svg>\n",
        ]
    )


def _circle(x: float, y: float, across: float) -> str:
    return f'<circle cx="{x:.2f}" cy="{-y:.2f}" r="{across / 2:g}"/>'


def _square(left: float, top: float, side: float) -> str:
    return f'<rect x="{left:g}" y="{top:g}" width="{side:g}" height="{side:g}"/>'
