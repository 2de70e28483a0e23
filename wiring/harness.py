"""A short way to write a WireViz document."""

from typing import Any

from catbox.devices.pins.header import HEADER

PI = "Pi"

End = tuple[str, int | str]  # a part, and one of its terminals


class Harness:
    """Wires are drawn from left to right."""

    def __init__(self, *places: int) -> None:
        self.document: dict[str, Any] = {
            "options": {"fontname": "Helvetica", "color_mode": "full", "mini_bom_mode": False},
            "tweak": {"override": {"graph": {"ranksep": "0.6"}}},
            "connectors": {},
            "cables": {},
            "connections": [],
        }
        if places:
            self.part(PI, "name, header pin", {place: HEADER[place] for place in places})

    def part(self, name: str, kind: str, terminals: dict[Any, str], note: str = "") -> None:
        self.document["connectors"][name] = {
            "type": kind,
            "pins": list(terminals),
            "pinlabels": list(terminals.values()),
            "show_pincount": False,
        } | ({"notes": note} if note else {})

    def inline(self, name: str, kind: str) -> End:
        """A part whose terminals need no telling apart: a resistor, or a joiner of wires."""
        self.document["connectors"][name] = {"type": kind, "style": "simple", "show_name": True}
        return name, 1

    def joiner(self, name: str) -> End:
        return self.inline(name, "joins all its wires")

    def wires(self, *wires: tuple[End, str, End]) -> None:
        """A bundle, each wire given as its start, its colour and its end."""
        name = f"W{len(self.document['cables']) + 1}"
        self.document["cables"][name] = {
            "colors": [colour for _, colour, _ in wires],
            "category": "bundle",
            "show_name": False,
            "show_wirecount": False,
        }
        for number, (start, _, end) in enumerate(wires, 1):
            self.document["connections"].append(
                [{start[0]: [start[1]]}, {name: [number]}, {end[0]: [end[1]]}]
            )
