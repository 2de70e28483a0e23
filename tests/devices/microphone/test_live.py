"""A whole box listens, through the real libasound and recogniser, to a simulated card."""

import pytest

from catbox.core.cues import Forgotten, Listen, Say
from catbox.core.inputs import MICROPHONE, Edge, Heard
from catbox.core.time import MS, SECOND
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.microphone.learning import Learnt
from catbox.devices.microphone.live import Microphone
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.games.kitty.rules.commands import Undo
from catbox.games.kitty.rules.record import judge_again, pages_of
from catbox.games.kitty.text import line
from catbox.journal.items import JournalItems
from catbox.runtime.clock import VirtualClock
from tests.devices.microphone.speaking import clip, speak
from tests.table import Table

CANNOT_HEAR = line("cannot_hear").words


class RoomClock(VirtualClock):
    def __init__(self, room):
        super().__init__(room.now)
        self._card = room.card

    def wait(self, deadline, files):
        waited = super().wait(deadline, files)
        self._card.now = self.now()
        return waited


class Sluggish(Microphone):
    """Its thread gets no turn until `busy_until`."""

    busy_until = 0

    def tick(self, now):
        return self.busy_until if now < self.busy_until else super().tick(now)


class Parlour(Table):
    def __init__(self, room, device="card", outputs=(), items=None, memory=None, **settings):
        self.room, self.microphone = room, Sluggish(MicrophoneSettings(device=device), items)
        settings = {"game": {"caller": "voice"}} | settings
        outputs = [*outputs, self.microphone]
        super().__init__(settings, outputs=outputs, clock=RoomClock(room), memory=memory)
        self.box.add_source(self.microphone.source)
        self.start("red", "blue")

    def call(self, *keys):
        """Once it is the Cat's turn to, a clip every 2 s. Returns when the last began."""
        self.until(lambda: self.view.listening)
        for turn, key in enumerate(keys):
            speak(
                self.room,
                clip(key, rate=self.room.card.rate),
                at := self.now + SECOND + turn * 2 * SECOND,
            )
        return at

    def race(self, zero):
        """One mouse gets away and the other is caught. Then both are put back."""
        runner = "blue" if self.view.die == "red" else "red"
        self.move(runner, False, zero + 400 * MS)
        self.move("bowl", True, zero + 500 * MS)
        self.until_phase("verdict")
        over = max(self.now, zero + SECOND)
        self.move("bowl", False, over)
        for mouse in ("red", "blue"):
            self.move(mouse, False, over)
            self.move(mouse, True, over + 200 * MS)

    @property
    def throws(self):
        return judge_again(self.saved()).card.throws

    @property
    def rulings(self):
        return [sorted(verdict.ruling for verdict in throw.verdicts) for throw in self.throws]

    @property
    def heard(self):
        events = (event for page in pages_of(self.saved()) for event in page.events)
        return [event for event in events if isinstance(event, Heard)]

    @property
    def apologies(self):
        return sum(cue.words == CANNOT_HEAR for cue in self.cues(Say))


FAIR = ["captured", "escaped", "trapped"]


def test_time_zero_is_the_cats_one_and_the_journal_keeps_how_sure_that_was(room):
    table = Parlour(room)
    table.race(table.call("chant", "strikes", "call_7", "call_1"))
    [throw] = table.throws
    assert table.rulings == [FAIR]
    assert [number for _, number in throw.calls][-2:] == [7, 1]
    assert throw.landing - throw.zero == pytest.approx(500 * MS, abs=30 * MS)
    assert [word.sure > 0.9 for word in table.heard if word.at == throw.zero] == [True]
    assert (table.notices, table.apologies) == ([], 0)
    assert not table.cues(Listen)[-1].on


def test_a_bowl_on_another_number_is_fined(room):
    table = Parlour(room)
    table.race(table.call("call_6"))
    assert table.rulings == [["early_bowl", "false_start"]]


def test_the_verdict_waits_for_a_slow_recogniser_and_is_the_same(room):
    table = Parlour(room)
    zero = table.call("call_1")
    table.wait(900)
    table.microphone.busy_until = zero + 2500 * MS
    table.race(zero)
    assert table.now >= zero + 2500 * MS
    assert table.rulings == [FAIR]
    assert table.throws[0].landing - table.throws[0].zero == pytest.approx(500 * MS, abs=30 * MS)


def test_pulled_out_in_mid_throw_it_costs_nobody_and_is_used_again_when_it_is_back(room):
    table = Parlour(room)
    zero = table.call("call_1")
    table.wait(1200)
    room.card.unplugged = 1
    table.race(zero)
    assert set(table.scores.values()) == {100}
    assert "The microphone stopped" in table.said
    assert "Plug it in again" in table.notices[0]

    table.race(table.call("call_6"))
    room.card.unplugged = 0
    table.race(table.call("call_6"))
    assert table.rulings == [FAIR, ["early_bowl", "false_start"]]


def test_the_box_does_not_take_its_own_voice_for_the_cats(room):
    table = Parlour(room, outputs=[voice_output(SoundSettings(device="card", volume=100))])
    table.until(lambda: table.view.listening)
    table.wait(1000)
    began = table.now
    table.box.cue(Say("One!", ("call_1",), table.box.receipt()))
    table.race(began + 400 * MS)
    assert room.sounded(began)
    assert (table.heard, table.throws) == ([], [])
    assert "hear the Cat say one" in table.said


def test_with_no_microphone_the_table_is_judged_and_the_box_says_so_once(room):
    table = Parlour(room, device="none")
    for _ in range(2):
        table.race(table.call("call_6"))
    assert table.rulings == [FAIR, FAIR]
    assert (len(table.notices), table.apologies) == (1, 1), table.notices
    assert "the Cat's numbers are not checked" in table.notices[0]


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_time_zero_is_as_true_on_a_microphone_with_a_rate_of_its_own(room, rate):
    room.card.rate = rate
    table = Parlour(room)
    table.race(table.call("call_7", "call_1"))
    assert table.rulings == [FAIR]
    assert table.throws[0].landing - table.throws[0].zero == pytest.approx(500 * MS, abs=15 * MS)


class Abroad(Parlour):
    """In this language "One" sounds like the English "Four", and Mum is always the Cat."""

    def __init__(self, room, items, memory=None):
        game = {"caller": "voice", "format": "classic", "start_points": 1000}
        super().__init__(room, items=items, memory=memory, game=game, players={"cat": "Mum"})

    def is_fined(self, key):
        """For a bowl on this word."""
        before = len(self.throws)
        self.race(self.call(key))
        return any("early_bowl" in rulings for rulings in self.rulings[before:])


def test_a_cat_is_learnt_in_any_language_remembered_and_forgotten(room, tmp_path, made_up_language):
    items = JournalItems(tmp_path / "data")
    table = Abroad(room, items)
    for other in (2, 3, 5, 6, 7, 8, 9, 10):
        table.race(table.call(f"call_{other}", "call_4"))
    assert table.rulings == [FAIR] * 8
    assert table.is_fined("call_6")
    table.race(table.call("call_1"))  # two mice are too few to fine it by, so it is played again
    assert table.rulings.count(FAIR) == 8
    table.race(table.call("call_4"))
    assert table.rulings[-1] == FAIR
    mum = table.box.home.family.get("Mum")
    assert items.keys() == [f"cat/{mum.id}/xx"]
    table.box.close()

    table = Abroad(room, items, table.box.home.memory)
    table.race(table.call("call_4"))
    assert table.is_fined("call_6")
    table.microphone.show(Forgotten((mum,), table.box.receipt()), table.now)
    assert items.keys() == []
    assert not table.is_fined("call_6")


def test_nothing_is_kept_of_a_throw_that_is_undone(room, tmp_path, made_up_language):
    items = JournalItems(tmp_path / "data")
    table = Abroad(room, items)
    table.race(table.call("call_4"))
    table.until(items.keys)
    [key] = items.keys()
    assert len(Learnt.loaded(items.get(key)).ones) == 1
    table.obey(Undo())
    table.until(lambda: not Learnt.loaded(items.get(key)).ones, seconds=10)


def test_a_word_that_comes_behind_the_watermark_is_moved_up_to_it():
    source = Microphone(MicrophoneSettings()).source
    assert source.drain(1000).upto == 1001
    source.tell([Edge(900, MICROPHONE, True)], 950)
    assert source.drain(2000) == ([Edge(1001, MICROPHONE, True)], 1001)
    assert source.ready_at(1500) is None
