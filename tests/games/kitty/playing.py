"""Shortcuts for tests of live play."""

from catbox.core.cues import Calling
from catbox.core.interfaces import Output
from catbox.core.time import MS, SECOND
from catbox.games.kitty.rules.commands import Pause, Start
from tests.table import Table


def table_for(*mice, pace=None, outputs=(), **game):
    settings = {"game": {"format": "classic", **game}, "pace": pace or {}}
    return Table(settings, outputs=outputs).start(*mice)


def unfrozen_throw(table, **moves):
    """Call throws off until one comes in which nobody is frozen."""
    while True:
        table.until_one()
        if table.view.die not in table.view.slots:
            return table.throw(**moves)
        table.obey(Pause())
        table.obey(Start())


class LateVoice(Output):
    """Sounds each number 40 ms after it is asked to, and says so much later."""

    name, hears = "voice", (Calling,)

    def __init__(self, fails=0):
        self.waiting, self.fails = None, fails

    def will_sign(self, cue):
        return True

    def show(self, cue, now):
        self.waiting = cue.receipt

    def tick(self, now):
        if receipt := self.waiting:
            if now < receipt.issued + SECOND:
                return receipt.issued + SECOND
            self.waiting, self.fails = None, self.fails - 1
            receipt.fail() if self.fails >= 0 else receipt.sign(receipt.issued + 40 * MS)
        return None
