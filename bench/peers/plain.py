"""The program that a hobbyist would write: gpiozero buttons, and the time taken in the callback."""

import os
import sys
import time
from functools import partial

from gpiozero import Button
from gpiozero.pins.mock import MockFactory

from bench.peers import work

PINS = dict(zip(work.SENSORS, (5, 6, 12, 13, 17, 22, 23), strict=True))
factory = MockFactory()
buttons = {name: Button(pin, pin_factory=factory) for name, pin in PINS.items()}
moved: dict[str, int] = {}
seen: list[int] = []


def changed(name: str, on: bool) -> None:
    seen.append(now := time.monotonic_ns())
    if on == (name == "bowl"):
        moved.setdefault(name, now)


def flip(name: str, on: bool) -> None:
    pin = buttons[name].pin
    pin.drive_low() if on else pin.drive_high()


def verdicts(go: int) -> dict[str, tuple[str, float]]:
    found = {}
    for mouse in moved.keys() - {"bowl"}:
        margin = moved["bowl"] - moved[mouse]
        verdict = "false_start" if moved[mouse] < go else "escaped" if margin >= 0 else "captured"
        found[mouse] = verdict, margin / work.MS
    moved.clear()
    return found


def finishes() -> None:
    """One thread waits on every line with epoll, as RPi.GPIO and gpiozero's native pins do."""
    import selectors

    from bench.peers import lines

    waiting = selectors.EpollSelector()
    for name, file in lines.inherited().items():
        waiting.register(file, selectors.EVENT_READ, name)
    waiting.register(0, selectors.EVENT_READ)
    while True:
        ready = [key for key, _ in waiting.select()]
        for key in ready:
            for _, on in lines.read(key.fd) if key.data else ():
                flip(key.data, on)
        if any(key.fd == 0 for key in ready):
            work.answer(verdicts(int(os.read(0, 64))))


for name, button in buttons.items():
    button.when_pressed = partial(changed, name, True)
    button.when_released = partial(changed, name, False)
print("READY", flush=True)

if sys.argv[1] == "latency":
    work.answer(work.latencies(flip, seen))
elif sys.argv[1] == "rate":
    edges = [edge for _, throw in work.throws(10_000) for edge in throw]
    began = time.perf_counter()
    for _, name, on in edges:
        flip(name, on)
    work.answer(len(edges) / (time.perf_counter() - began))
elif sys.argv[1] == "finishes":
    finishes()
time.sleep(3600)
