"""One USB score display."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

DisplayKind = Literal["adafruit", "matrix_orbital", "serlcd", "cd5220", "line"]

COLUMNS, ROWS = range(16, 41), range(2, 9)
_LARGEST = {"adafruit": (20, 4), "matrix_orbital": (40, 4), "serlcd": (20, 4), "cd5220": (20, 2)}
_ANONYMOUS = ("serlcd", "cd5220", "off")  # nothing on USB tells which port is meant


class DisplaySettings(Struct, frozen=True, forbid_unknown_fields=True):
    """One USB score display. Those that catbox recognises need no settings."""

    kind: Literal[DisplayKind, "off"]
    """What it speaks; "line" is home-made, and "off" leaves the port alone."""
    port: str | None = None
    """Its path in /dev/serial; unless set, any recognised one of this kind."""
    columns: Annotated[int, Meta(ge=COLUMNS[0], le=COLUMNS[-1])] | None = None
    """Its width in letters; unless set, the usual for its kind."""
    rows: Annotated[int, Meta(ge=ROWS[0], le=ROWS[-1])] | None = None
    """Its height in lines; unless set, the usual for its kind."""
    baud: Literal[2400, 4800, 9600, 19200, 38400, 57600, 115200] | None = None
    """Its speed; unless set, the usual for its kind."""

    def __post_init__(self) -> None:
        if self.port is None and self.kind in _ANONYMOUS:
            raise ValueError(f'kind = "{self.kind}" needs a port: look in /dev/serial/by-id')
        if self.port is not None and not (self.port.startswith("/") and self.port.isprintable()):
            raise ValueError("port must be a whole path: look in /dev/serial/by-id")
        columns, rows = _LARGEST.get(self.kind, (COLUMNS[-1], ROWS[-1]))
        if (self.columns or 0) > columns or (self.rows or 0) > rows:
            raise ValueError(f'kind = "{self.kind}" has at most {columns} columns and {rows} rows')
