"""Runs inside the unit's sandbox, to try what catbox would go without in silence."""

import os

import neopixel_spi

from catbox.devices.audio.espeak import name_said
from catbox.runtime.systemd import anyone_logged_in

assert neopixel_spi.NeoPixel_SPI, "the die's library should load"
assert name_said("Gran"), "espeak-ng should work"
assert os.access("/etc/catbox/catbox.toml", os.W_OK), "the settings page should be able to save"
assert not os.access("/home/mum", os.F_OK), "homes should be hidden"
assert os.statvfs("/opt/catbox").f_flag & os.ST_RDONLY, "the system should be read-only"
print("confined and working; logged in:", anyone_logged_in())
