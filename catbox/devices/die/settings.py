"""The LED die."""

import os
from typing import Annotated, Literal

from msgspec import Meta, Struct

Shape = Literal["face", "ring", "pixel"]

# The kernel takes a whole SPI bus, though only the first of its pins goes to the die.
_SPI_PINS = {"/dev/spidev0.": (10, 7, 8, 9, 11), "/dev/spidev1.": (20, 18, 19, 21)}


class DieSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The LED die."""

    driver: Literal["auto", "spi", "classic", "off"] = "auto"
    """With "auto" it is SPI, where that is switched on; "classic" needs root."""
    shape: Shape = "face"
    """A face of seven pips, a ring or one pixel."""
    ring_pixels: Annotated[int, Meta(ge=6, le=60)] = 12
    """How many pixels a ring has."""
    slots: bool = False
    """Whether six more pixels follow the die's, one for each slot."""
    brightness: Annotated[float, Meta(ge=0.05, le=1)] = 0.3
    """The brightest that a pixel gets, out of 1."""
    max_milliamps: Annotated[int, Meta(ge=100, le=5000)] = 300
    """The most that all the pixels may draw together."""
    order: Literal["GRB", "RGB", "GRBW", "RGBW"] = "GRB"
    """The pixels' colour order; try another if red shows as green."""
    device: Annotated[str, Meta(min_length=1)] = "/dev/spidev0.0"
    """The SPI bus."""
    pin: Literal[12, 18, 21] = 18
    """The classic driver's data pin, by BCM number."""

    @property
    def has_spi(self) -> bool:
        return os.access(self.device, os.F_OK)

    @property
    def is_wanted(self) -> bool:
        """False if the die is switched off, or if nobody asked for one and there is no SPI."""
        return self.driver != "off" and (self != DieSettings() or self.has_spi)

    def pins(self) -> dict[int, str]:
        """The BCM pins that the die takes, and what for. The data pin comes first."""
        if self.driver == "classic":
            return {self.pin: "the die's data"}
        for bus, (data, *others) in _SPI_PINS.items():
            if self.driver != "off" and self.device.startswith(bus):
                return {data: "the die's data"} | dict.fromkeys(others, "the die's SPI bus")
        return {}
