"""The virtual mat on the virtual clock, played by a browser with its own clock and a bad line."""

from heapq import heappop, heappush
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catbox.core.cues import Calling
from catbox.core.interfaces import Output
from catbox.core.time import MS, SECOND, from_ms, to_ms
from catbox.games.kitty.rules.commands import SetUp, Start
from catbox.web.messages import Report
from catbox.web.virtual_mat import PATIENCE, VirtualMat
from tests.table import Nudge, Table

SOUND_LAG = 80 * MS


class Browser(Output):
    """Keeps to the protocol of docs/api.md. `moves` are made so many ms after "One" sounds."""

    name = "browser"
    hears = (Calling, Nudge)

    def __init__(self, table, worst_delay_ms, seed=1, rate=1.0):
        self.moves, self.silent, self.dismissed, self.asks = {}, False, False, 0
        self._table, self._worst, self._random = table, from_ms(worst_delay_ms), Random(seed)
        self._rate, self._plans, self._order = rate, [], count()
        self._last = {"up": 0, "down": 0}
        self.mat = VirtualMat(table.pins.drive, table.box.game.interrupt)
        self.mat.ask = self._ask
        self.mat.on_silence = lambda: setattr(self, "dismissed", True)
        table.box.add_source(self.mat)
        table.box.add_output(self, inline=True)
        sent = to_ms(table.now)
        self._send("down", lambda: self.report(sync=(sent, self.now)))

    @property
    def now(self):
        return to_ms(self._table.now - 999 * SECOND) * self._rate

    def will_sign(self, cue):
        return True

    def show(self, cue, now):
        def book():
            sync = (to_ms(now), self.now)
            self._after(SOUND_LAG, lambda: sound(sync))

        def sound(sync):
            self.report(cue.receipt, sync=sync, sounded=(1, self.now))
            for name, ms in self.moves.items() if cue.number == 1 else ():
                self._after(from_ms(ms), lambda name=name: self.move(name, name == "bowl"))

        if isinstance(cue, Calling):
            self._send("down", book)

    def tick(self, now):
        while self._plans and self._plans[0][0] <= now:
            heappop(self._plans)[2]()
        return self._plans[0][0] if self._plans else None

    def move(self, name, on, ago_ms=0):
        self.report(edges=((self.now - ago_ms, name, on),))

    def report(self, call=None, upto=0, **news):
        report = Report(self.now, upto, **news)
        if not self.silent:
            self._send("up", lambda: self.mat.hear(report, call, self._table.now))

    def _ask(self, upto_ms):
        def answer():
            self.report(upto=self.now - 0.001)

        self.asks += 1
        self._send("down", lambda: self._after(from_ms(max(0, upto_ms - self.now) + 2), answer))

    def _send(self, way, arrive):
        due = self._table.now + self._random.randint(0, self._worst)
        self._last[way] = max(self._last[way], due)
        self._after(self._last[way] - self._table.now, arrive)

    def _after(self, wait, deed):
        heappush(self._plans, (self._table.now + wait, next(self._order), deed))
        self._table.box.cue(Nudge())


def seated(worst_delay_ms, *, bots=(), **browser):
    """Red and yellow are people. With the table's seed, the first die freezes neither."""
    table = Table({"pace": {"chance_of_one": 0.5}, "game": {"throws_each": 2}}, seed=3)
    browser = Browser(table, worst_delay_ms, **browser)
    table.obey(SetUp(bots=bots))
    table.wait(1000)
    for mouse in {"red", "yellow"} - set(bots):
        browser.move(mouse, True)
    table.until(lambda: len(table.view.players) == 3)
    table.obey(Start())
    return table, browser


def verdicts(table):
    table.until(lambda: table.view.last)
    assert table.view.last.die not in ("red", "yellow")
    return {verdict.seat: verdict for verdict in table.view.last.verdicts}


@settings(max_examples=40)
@given(delay=st.integers(0, 800), seed=st.integers(), bowl=st.integers(105, 2900))
def test_no_delay_changes_a_finish_of_one_millisecond(delay, seed, bowl):
    table, browser = seated(delay, seed=seed)
    browser.moves = {"red": bowl - 1, "bowl": bowl, "yellow": bowl + 1}
    red, yellow, cat = map(verdicts(table).get, ("red", "yellow", "cat"))
    assert (red.verdict, yellow.verdict, cat.verdict) == ("escaped", "captured", "trapped")
    assert cat.reaction_ms == pytest.approx(bowl, abs=0.01)
    assert (red.margin_ms, yellow.margin_ms) == pytest.approx((1, -1), abs=0.01)
    assert table.notices == []


@pytest.mark.parametrize("delay", [0, 700])
def test_a_guess_is_a_guess_however_late_it_arrives(delay):
    table, browser = seated(delay)
    browser.moves = {"red": 99, "yellow": 101, "bowl": 400}
    found = verdicts(table)
    assert (found["red"].verdict, found["yellow"].verdict) == ("false_start", "escaped")


def test_bots_gain_nothing_from_a_slow_line():
    def race(delay):
        table, browser = seated(delay, bots=("cat", "yellow"))
        browser.moves = {"red": 300}
        found = verdicts(table)
        assert table.notices == []
        return {seat: (v.verdict, round(v.reaction_ms or 0, 1)) for seat, v in found.items()}

    assert race(800) == race(0)
    assert race(0)["red"] == ("escaped", 300)


@pytest.mark.parametrize("rate", [0.9998, 1.0002])
def test_an_hour_of_drift_between_the_clocks_is_taken_up(rate):
    table = Table({"pace": {"chance_of_one": 1}}, seed=3)
    browser = Browser(table, 20, rate=rate)
    table.wait(3_600_000)
    browser.move("red", True)
    table.until(lambda: len(table.view.players) == 2)
    table.obey(Start())
    browser.moves = {"red": 300, "bowl": 302}
    red = verdicts(table)["red"]
    assert (red.verdict, red.reaction_ms) == ("escaped", pytest.approx(300, abs=1))


@pytest.mark.parametrize("how", ["falls silent", "leaves"])
@pytest.mark.parametrize("after_ms", [0, 200, 2950])
def test_a_browser_that_goes_mid_throw_costs_nobody_a_point(how, after_ms):
    table, browser = seated(10)
    table.wait(to_ms(table.until_one() - table.now) + after_ms + 20)
    browser.silent = True
    if how == "leaves":
        browser.mat.let_go()
    table.wait(3000 + 2 * to_ms(PATIENCE))
    assert (table.view.phase, table.view.last) == ("paused", None)
    assert set(table.scores.values()) == {100}
    assert browser.dismissed == (how == "falls silent")


def test_a_touch_from_before_the_browsers_own_promise_is_let_off():
    table, browser = seated(0)
    browser.moves = {"bowl": 900}
    table.until_one()
    table.wait(500)
    browser.report(upto=browser.now)
    browser.move("red", False, ago_ms=450)
    assert verdicts(table)["red"].verdict == "excused"


def test_a_quiet_mat_is_asked_nothing():
    table = Table()
    browser = Browser(table, 10)
    table.wait(5000)
    asks = browser.asks
    table.wait(600_000)
    assert (browser.asks, browser.dismissed) == (asks, False)
