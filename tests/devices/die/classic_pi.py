"""Rolls red through the real `neopixel` and Blinka, over a simulated rpi_ws281x and GPIO chip."""

import json
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from unittest.mock import MagicMock

import gpiod
from adafruit_platformdetect import Detector

from catbox.core.cues import Die, Tumble
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND
from catbox.devices.die.led_die import LedDie
from catbox.devices.die.settings import DieSettings

seen = {"notices": [], "frames": [], "pin": None}
leds = {}


def render(strip):
    seen["frames"].append([leds[number] for number in sorted(leds)])
    return 0


ws = MagicMock(__spec__=ModuleSpec("_rpi_ws281x", None), WS2811_SUCCESS=0)
ws.ws2811_init.return_value = int(sys.argv[1])
ws.ws2811_channel_t_gpionum_set = lambda channel, pin: seen.update(pin=pin)
ws.ws2811_channel_t_gpionum_get = lambda channel: seen["pin"]
ws.ws2811_channel_t_strip_type_get = lambda channel: ws.WS2811_STRIP_RGB
ws.ws2811_led_set = lambda channel, number, colour: leds.update({number: colour})
ws.ws2811_render = render
sys.modules["_rpi_ws281x"] = ws

if sys.argv[2] == "pi":
    cpuinfo = {"Hardware": "BCM2835", "Revision": "c03111"}  # a Pi 4
    Detector.get_cpuinfo_field = lambda self, field: cpuinfo.get(field)
    chip = MagicMock()
    chip.get_info.return_value = MagicMock(label="pinctrl-bcm2711", num_lines=58)
    gpiod.Chip = lambda path: chip
    glob = Path.glob
    Path.glob = lambda self, name: (
        [Path("/dev/gpiochip0")] if name == "gpiochip*" else glob(self, name)
    )

die = LedDie(DieSettings(driver="classic"))
die.open(lambda notice: seen["notices"].append(notice.text))
for second, cue in enumerate([Tumble(), Die("red", Receipt(0))]):
    die.show(cue, second * SECOND)
    die.tick(second * SECOND)
die.close()
print(json.dumps(seen | {"inits": ws.ws2811_init.call_count}))
