"""The kinds of display, and which USB devices are known to be one."""

import re
from typing import NamedTuple

from catbox.devices.displays.settings import (
    FEWEST_COLUMNS,
    FEWEST_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    DisplaySettings,
    Kind,
)


class Model(NamedTuple):
    kind: Kind
    columns: int
    rows: int
    baud: int

    def with_settings(self, given: DisplaySettings) -> "Model":
        columns, rows = given.columns or self.columns, given.rows or self.rows
        return Model(self.kind, columns, rows, given.baud or self.baud)


USUAL: dict[str, Model] = {
    model.kind: model
    for model in (
        Model("adafruit", 16, 2, 9600),
        Model("matrix_orbital", 20, 2, 19200),
        Model("serlcd", 16, 2, 9600),
        Model("cd5220", 20, 2, 9600),
        Model("line", 20, 4, 115200),
    )
}


class Known(NamedTuple):
    """Patterns for a USB id and product name. Two groups in the name give columns and rows."""

    kind: Kind
    usb_id: str
    product: str


# An id alone is seldom enough: a bootloader shares Adafruit's, every MicroPython board shares the
# Pico's, and Matrix Orbital's graphic screens speak other languages.
RECOGNISED = (
    Known("adafruit", "239a:0001", "Adafruit Industries"),
    Known("matrix_orbital", "1b3d:....|0403:fa0[0-6]", r"(?:[LOPV]K|LCD|VFD)(\d\d)([24]).*"),
    Known("matrix_orbital", "0403:fa0[0-6]", ".*"),
    Known("line", "....:....", r"catbox display (\d\d)x(\d)"),
)


def recognise(usb_id: str, product: str) -> Model | None:
    """Goes by what a device told the kernel, so a stranger's port is never even opened."""
    for known in RECOGNISED:
        if re.fullmatch(known.usb_id, usb_id) and (named := re.fullmatch(known.product, product)):
            usual = USUAL[known.kind]
            columns, rows = map(int, named.groups() or (usual.columns, usual.rows))
            if FEWEST_COLUMNS <= columns <= MOST_COLUMNS and FEWEST_ROWS <= rows <= MOST_ROWS:
                return usual._replace(columns=columns, rows=rows)
    return None
