"""Redraws everything in this folder that shows a pin. Needs WireViz and Graphviz."""

import re
from pathlib import Path

from catbox.devices.pins.header import HEADER
from wiring import sketches
from wiring.harnesses import HARNESSES
from wiring.plan import USES

HERE = Path(__file__).parent


def pin_table() -> str:
    rows = [f"| {use} | {HEADER[place]} | {place} |\n" for place, use in USES.items()]
    return "| What | Pin name | Header pin |\n|---|---|---|\n" + "".join(rows)


def main() -> None:
    import yaml
    from wireviz.wireviz import parse

    for harness in HARNESSES:
        source = yaml.safe_dump(
            harness().document, sort_keys=False, allow_unicode=True, default_flow_style=None
        )
        (HERE / "pictures" / f"{harness.__name__}.yml").write_text(
            f"# Written by `make wiring` from harnesses.py.\n{source}", "utf-8"
        )
        picture = parse(harness().document, return_types="svg")
        (HERE / "pictures" / f"{harness.__name__}.svg").write_text(
            re.sub(r"<!--.*?-->\n", "", picture, flags=re.DOTALL), "utf-8"
        )
    (HERE / "pictures/header.svg").write_text(sketches.header(), "utf-8")
    (HERE / "pictures/bowl-switch.svg").write_text(sketches.bowl_switch(), "utf-8")
    (HERE / "pictures/slot.svg").write_text(sketches.slot(), "utf-8")
    page = HERE / "README.md"
    text = re.sub(r"\| What \| Pin name .*\n(\|.*\n)+", pin_table(), page.read_text("utf-8"))
    page.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
