"""Redraws every picture and table in this folder. Needs WireViz, Graphviz and poppler."""

import re
import subprocess
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from catbox.devices.die.settings import DieSettings
from catbox.devices.paper import Booklet, Paper
from catbox.devices.pins.header import HEADER
from catbox.devices.pins.settings import DEFAULT_PINS
from catbox.games.kitty.mat import Layout
from catbox.games.kitty.printing.clock import draw_clock, facing_in
from catbox.games.kitty.printing.mouse import draw_body, draw_face
from catbox.games.kitty.printing.pen import PAINTS, moved
from catbox.games.kitty.printing.underside import draw_underside
from wiring import sketches
from wiring.harnesses import HARNESSES
from wiring.plan import USES

HERE = Path(__file__).parent


def pin_table() -> str:
    rows = [f"| {use} | {HEADER[place]} | {place} |\n" for place, use in USES.items()]
    return "| What | Pin name | Header pin |\n|---|---|---|\n" + "".join(rows)


def from_above(pen: Canvas, layout: Layout) -> None:
    """As it is printed, with every mouse but white in its lane."""
    pen.rect(-layout.side / 2, -layout.side / 2, layout.side, layout.side)
    draw_clock(pen, layout)
    for colour, bearing in list(layout.slots.items())[:-1]:
        with facing_in(pen, bearing, layout.rump):
            draw_body(pen, layout.mouse, PAINTS[colour])
            draw_face(pen, layout.mouse)
            pen.setLineWidth(1.2)
            pen.bezier(0, 0, 0, -20, 18, -30, 12, -68)


def from_below(pen: Canvas, layout: Layout) -> None:
    draw_underside(pen, layout, {**DEFAULT_PINS, "die": next(iter(DieSettings().pins()))})


def main() -> None:
    from wireviz.wireviz import parse

    for harness in HARNESSES:
        picture = parse(harness().document, return_types="svg")
        (HERE / "pictures" / f"{harness.__name__}.svg").write_text(
            re.sub(r"<!--.*?-->\n", "", picture, flags=re.DOTALL), "utf-8"
        )
    (HERE / "pictures/header.svg").write_text(sketches.header(), "utf-8")
    (HERE / "pictures/lane.svg").write_text(sketches.lane(), "utf-8")
    for name, view in (("above", from_above), ("below", from_below)):
        booklet, side = Booklet(f"The mat from {name}"), Layout().side + 2
        with moved(pen := booklet.sheet(Paper(side, side)), side / 2, side / 2):
            view(pen, Layout())
        command = ["pdftoppm", "-png", "-singlefile", "-scale-to", "900", "-", f"mat-{name}"]
        subprocess.run(command, input=booklet.finish(), cwd=HERE / "pictures", check=True)
    page = HERE / "README.md"
    text = re.sub(r"\| What \| Pin name .*\n(\|.*\n)+", pin_table(), page.read_text("utf-8"))
    page.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
