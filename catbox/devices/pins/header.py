"""The 40-pin header, which is the same on the Pi 3, 4, 5 and Zero 2 W."""

_ODD = "3.3V 2 3 4 GND 17 27 22 3.3V 10 9 11 GND 0 5 6 13 19 26 GND"
_EVEN = "5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21"

# What each position carries, such as "GPIO5" or "GND".
HEADER = {
    first + 2 * row: f"GPIO{role}" if role.isdigit() else role
    for first, column in ((1, _ODD), (2, _EVEN))
    for row, role in enumerate(column.split())
}
# Where each BCM number is.
POSITIONS = {int(role[4:]): place for place, role in HEADER.items() if role.startswith("GPIO")}


def pin_name(pin: int) -> str:
    """A BCM number as a builder needs it, since the two numberings are easy to mix up."""
    return f"GPIO{pin} (header pin {POSITIONS[pin]})" if pin in POSITIONS else f"GPIO{pin}"
