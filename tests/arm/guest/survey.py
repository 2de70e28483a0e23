"""Runs on the emulated Pi, and prints what it saw as a line of JSON. The host does the judging."""

import json
import mmap
import os
import re
import select
import subprocess
import time
from pathlib import Path

import msgspec

from catbox.core.cues import Die
from catbox.core.inputs import COLOURS
from catbox.core.receipt import Receipt
from catbox.devices.die.led_die import LedDie
from catbox.devices.pins.backends import open_pins
from catbox.devices.pins.chips import find_chip, label_of
from catbox.settings.model import Settings

SETTINGS = Settings()
WIRES = SETTINGS.wires()
GPSET, GPCLR = 0x1C // 4, 0x28 // 4


def gpio_registers():
    (start,) = re.findall(r"(\w+)-\w+ : \w+\.gpio ", Path("/proc/iomem").read_text())
    memory = os.open("/dev/mem", os.O_RDWR | os.O_SYNC)
    return memoryview(mmap.mmap(memory, 4096, offset=int(start, 16))).cast("I")


REGISTERS = gpio_registers()


def put(name, on):
    """QEMU changes the pin's level and raises no interrupt: an edge that the chip has lost."""
    wire = WIRES[name]
    REGISTERS[GPSET if on != wire.active_low else GPCLR] = 1 << wire.pin


def doctor():
    return json.loads(subprocess.run(["catbox", "doctor", "--json"], stdout=subprocess.PIPE).stdout)


def pins():
    source = open_pins(SETTINGS.pins, WIRES)
    source.open(lambda: None)

    def drained():
        events = []
        for _ in range(5):
            events += source.drain(time.monotonic_ns()).events
            time.sleep(0.02)
        return [[kind, *rest] for kind, _, *rest in msgspec.to_builtins(events)]

    seen = {"backend": source.name, "chip": label_of(find_chip(None)), "first": drained()}
    put("blue", True)
    put("red", False)
    seen["then"] = drained()
    source.close()
    return seen


def die():
    if not SETTINGS.die.is_wanted:
        return None
    output = LedDie(SETTINGS.die)
    counts = Path("/sys/bus/spi/devices/spi0.0/statistics")
    notices, roll = [], Die("green", Receipt(time.monotonic_ns()))
    output.open(lambda notice: notices.append(notice.text))
    before = int((counts / "bytes_tx").read_text())
    output.show(roll, time.monotonic_ns())
    output.tick(time.monotonic_ns())
    seen = {
        "driver": Path("/sys/class/spi_master/spi0/device/driver").resolve().name,
        "sent": int((counts / "bytes_tx").read_text()) - before,
        "errors": int((counts / "errors").read_text()),
        "signed": roll.receipt.at is not None,
        "notices": notices,
    }
    output.close()
    return seen


def box():
    """What the whole program says as a mouse is put down. The watchdog's pings wake it to look."""
    said = ""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    watched = os.environ | {"WATCHDOG_USEC": "10000000"}
    with subprocess.Popen(["catbox", "play"], env=watched, **pipes) as play:
        while "you are" not in said and select.select([play.stdout], [], [], 120)[0]:
            if not (more := os.read(play.stdout.fileno(), 4096)):
                break
            said += more.decode()
            if "Put your mice" in said:
                put("green", True)
        play.terminate()
    return {"said": said, "status": play.returncode}


for each in WIRES:
    put(each, each == COLOURS[0])
print("\nSURVEY", json.dumps({act.__name__: act() for act in (doctor, pins, die, box)}), flush=True)
