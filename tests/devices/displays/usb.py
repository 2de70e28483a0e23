"""The displays output with a USB socket of its own: a folder in place of /dev."""

import os
from itertools import count

from catbox.core.cues import Board, Row
from catbox.core.inputs import SEATS
from catbox.core.time import MS
from catbox.devices.displays.finding import UsbPort
from catbox.devices.displays.hub import Displays
from tests.devices.displays.screens import eventually


def board(headline="Throw 1", players=SEATS, **more):
    rows = (Row(name, SEATS[n], 100 + 5 * n) for n, name in enumerate(players))
    return Board(headline, tuple(rows), **more)


class Usb:
    def __init__(self, dev):
        self.dev = dev
        self.searches = 0
        self._screens = []
        self._names = {}
        self._changes = count(1)

    def plug(self, kind, name, *size, usb_id="0403:6001", product="FT232R USB UART"):
        self._names[name] = (usb_id, product)
        self._screens.append(kind(self.dev / name, *size))
        self._changed()
        return self._screens[-1]

    def ports(self):
        self.searches += 1
        return [UsbPort(str(path), *self._names[path.name]) for path in self.dev.glob("tty*")]

    def pull_all(self):
        for screen in self._screens:
            screen.pull()
        assert [screen.faults for screen in self._screens if screen.faults] == []
        self._screens.clear()

    def _changed(self):
        # Virtual time can pass within one tick of the file system's clock.
        os.utime(self.dev, ns=(0, next(self._changes)))


class Hub:
    """Real ports and threads, with the output itself on the virtual clock."""

    def __init__(self, usb, *settings):
        self.output = Displays(settings, usb.ports, usb.dev)
        self.notices = []
        self.now = 0
        self.output.open(lambda notice: self.notices.append(notice.text))
        self._due = self.output.tick(self.now)

    def show(self, cue):
        self.output.show(cue, self.now)
        self._due = self.output.tick(self.now)

    def wait(self, length):
        end = self.now + length
        while self._due <= end:
            self.now = self._due
            self._due = self.output.tick(self.now)
        self.now = end

    def run_until(self, condition):
        """For what takes both kinds of time: a thread must end, and the output must notice."""
        eventually(lambda: self.wait(100 * MS) or condition())
