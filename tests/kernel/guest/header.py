"""The far side of the header: gpio-sim lines, wired as the default settings say."""

import json
import os
import time
from pathlib import Path

PINS = json.loads(Path("/rig/pins.json").read_text())
(_CHIP,) = Path("/sys/devices/platform").glob("gpio-sim.0/gpiochip*")
_PULLS = {name: os.open(_CHIP / f"sim_gpio{pin}/pull", os.O_WRONLY) for name, pin in PINS.items()}


def put(name, on):
    """Close or open a switch. The edge came between the two times returned, in milliseconds."""
    pull = b"pull-down" if on else b"pull-up"
    before = time.monotonic()
    os.pwrite(_PULLS[name], pull, 0)
    return before * 1000, time.monotonic() * 1000


def rattle(name, on, times):
    """Bounce, and end at `on`. Each sleep lets the kernel's interrupt thread take the edge."""
    for _ in range(times):
        for level in (not on, on):
            time.sleep(0.0001)
            put(name, level)
