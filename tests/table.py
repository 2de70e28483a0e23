"""A whole box on the virtual clock, with simulated pins and hands, for tests that read as play."""

import logging

import msgspec
from msgspec import to_builtins

from catbox.core.catalogue import kind_of
from catbox.core.cues import Called, Cue, Notice, SavePage, Say, Scene
from catbox.core.family import Family, Person
from catbox.core.game import Opening
from catbox.core.interfaces import Output
from catbox.core.memory import Memory
from catbox.core.saved import Saved
from catbox.core.time import MS, SECOND, from_ms
from catbox.devices.pins.simulated import Hands
from catbox.games.kitty.bots import Bots
from catbox.runtime.clock import VirtualClock
from catbox.runtime.loop import Box
from catbox.settings.reading import settings_from
from catbox.settings.remembered import after_edits, in_force
from tests.devices.pins.mock_pins import MockPins


class Reraise(logging.Handler):
    """The box logs a bug in a command or a button press, and plays on. A test must not."""

    def emit(self, record):
        raise record.exc_info[1]


logging.getLogger("catbox.runtime.loop").addHandler(Reraise(logging.ERROR))


class Nudge(Cue, frozen=True):
    """A cue for the onlooker alone. It brings a tick, in which the hands look at their plans."""


class Onlooker(Output):
    """Notes every cue, and moves the hands."""

    name = "onlooker"
    hears = (Cue,)

    def __init__(self, hands):
        self.hands, self.cues, self.latest = hands, [], {}

    def show(self, cue, now):
        if not isinstance(cue, Nudge):
            self.cues.append(cue)
            self.latest[type(cue)] = cue

    def tick(self, now):
        return self.hands.act(now)


class Table:
    def __init__(
        self, settings=None, *, outputs=(), clock=None, game="kitty", seed=1, memory=None, **opening
    ):
        """`memory` is an earlier table's, as after a restart."""
        self.settings = settings_from(settings or {})
        opened = Opening(seed, **{"simulated": True} | opening)
        self.box = Box(
            clock or VirtualClock(1000 * SECOND),
            lambda context, key: kind_of(key).host(
                context, kind_of(key).setup(in_force(self.settings, context.home.in_force)), opened
            ),
        )
        if memory is None and (saved := opened.unfinished):
            names = saved.heading.players
            memory = Memory(
                Family(tuple(Person(names[p], i) for p, i in saved.heading.people.items()))
            )
        self.box.home.memory = after_edits(memory or Memory(), self.settings, to_builtins(settings))
        self.pins = MockPins(self.settings.wires(), self.box.clock.now)
        self.hands = Hands(self.pins)
        self.onlooker = Onlooker(self.hands)
        self.box.add_source(self.pins)
        self.box.add_output(Bots(self.pins, seed), inline=True)
        self.box.add_output(self.onlooker, inline=True)
        for output in outputs:
            self.box.add_output(output)
        self.box.host(game)
        self.wait(10)

    @property
    def now(self):
        return self.box.now

    @property
    def view(self):
        return self.onlooker.latest[Scene].public

    @property
    def scores(self):
        return {player.id: player.score for player in self.view.players}

    def cues(self, kind):
        return [cue for cue in self.onlooker.cues if isinstance(cue, kind)]

    @property
    def said(self):
        return " ".join(cue.text for cue in self.cues(Say))

    @property
    def notices(self):
        return [cue.text for cue in self.cues(Notice)]

    def saved(self):
        """The latest game, as a journal would hand it back."""
        keeps = self.cues(SavePage)
        heading = keeps[-1].heading
        keeps = [each for each in keeps if each.heading.id == heading.id]
        return Saved(
            heading, [msgspec.json.encode(k.page) for k in keeps], [k.outcome for k in keeps]
        )

    def wait(self, ms):
        self.box.run(deadline=self.now + from_ms(ms))
        self.box.step()

    def until(self, condition, seconds=600):
        self.box.run(condition, self.now + seconds * SECOND)
        self.box.step()
        assert condition(), f"still waiting; the box says {self.view.prompt!r}"

    def until_phase(self, phase):
        self.until(lambda: self.view.phase == phase)

    def until_one(self):
        """Returns time zero."""
        self.until(lambda: self.view.call == 1)
        return self.onlooker.latest[Called].at

    def move(self, name, on, at=None, bounce=()):
        self.hands.move(name, on, self.now if at is None else at, bounce)
        self.box.cue(Nudge())

    def tap(self, name, ms=100):
        self.move(name, True)
        self.move(name, False, self.now + ms * MS)
        self.wait(ms + 100)

    def obey(self, command, player=None):
        """Returns whether what the command wrote was saved."""
        reply = self.box.obey(command, player)
        self.wait(1)
        if not reply.done():
            self.until(reply.done)
        return reply.result(0)

    def start(self, *mice):
        for mouse in mice:
            self.move(mouse, True)
        self.wait(500)
        self.tap("bowl", 300)
        return self

    def throw(self, **moves):
        """Play a throw: each named sensor moves that many ms after "One". Then tidy up."""
        zero = self.until_one()
        for name, ms in moves.items():
            self.move(name, name == "bowl", zero + from_ms(ms))
        self.until_phase("verdict")
        last = self.view.last
        for name, ms in moves.items():
            self.move(name, name != "bowl", max(self.now, zero + from_ms(ms)) + 200 * MS)
        return last
