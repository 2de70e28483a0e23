"""A catbox score display: a Raspberry Pi Pico with a 128x64 SSD1306 screen on GP4 and GP5."""

import select
import sys
import time

import micropython
from machine import I2C, Pin
from oled import Oled
from protocol import Reader
from rp2 import bootsel_button
from scoreboard import Scoreboard


def main() -> None:
    oled = Oled(I2C(0, sda=Pin(4), scl=Pin(5), freq=400_000))
    scoreboard = Scoreboard(oled, time.ticks_ms())
    reader = Reader()
    usb = select.poll()
    usb.register(sys.stdin, select.POLLIN)
    while not bootsel_button():
        wait = 100
        for _ in range(256):  # a flood must not keep the screen or the button waiting
            if not usb.poll(wait):
                break
            wait = 0
            if message := reader.feed(sys.stdin.buffer.read(1)):
                scoreboard.hear(message, time.ticks_ms())
        scoreboard.tick(time.ticks_ms())


micropython.kbd_intr(-1)  # noise may hold a Ctrl-C, so BOOTSEL is the way back to the prompt
try:
    main()
finally:
    micropython.kbd_intr(3)
