"""A command is always answered: once it is durable, or else with what went wrong."""

import asyncio
import logging

import pytest

from catbox.core.cues import Notice, SavePage
from catbox.core.errors import Refusal
from catbox.core.game import Game
from catbox.core.interfaces import Output
from catbox.core.saved import Heading, Outcome
from catbox.core.script import PageWriter
from catbox.core.time import SECOND
from catbox.runtime.clock import VirtualClock
from catbox.runtime.loop import BUG, Box
from catbox.runtime.replies import LONGEST_WAIT
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal


class Toy(Game):
    def __init__(self, context, key):
        self.writer = PageWriter(context, Heading("id", key, {}, (), {}))
        self.owes_a_page = False

    def write(self):
        self.writer.write(Notice("a page"), Outcome({}))

    def obey(self, command, player=None):
        if isinstance(command, Exception):
            raise command
        if command == "write":
            self.write()
        self.owes_a_page = command == "write in step"

    def press(self, button, held):
        raise KeyError(button)

    def step(self):
        if self.owes_a_page:
            self.owes_a_page = False
            self.write()


class Disk(Output):
    """Promises to save each page, and leaves the signing to the test."""

    hears = (SavePage, Notice)

    def __init__(self):
        self.cues = []

    def will_sign(self, cue):
        return True

    def show(self, cue, now):
        self.cues.append(cue)


@pytest.fixture
def disk():
    return Disk()


@pytest.fixture
def box(disk, monkeypatch):
    monkeypatch.setattr(logging.getLogger("catbox.runtime.loop"), "handlers", [])  # see table.py
    box = Box(VirtualClock(), Toy)
    box.add_output(disk)
    box.host("toy")
    return box


def sent(box, command):
    reply = box.obey(command)
    box.run(deadline=box.now + SECOND)
    return reply


@pytest.mark.parametrize("command", ["write", "write in step"])
@pytest.mark.parametrize("saved", [True, False])
def test_the_reply_waits_for_the_disk(box, disk, command, saved):
    reply = sent(box, command)
    assert not reply.done()
    [keep] = disk.cues
    keep.receipt.sign(box.now) if saved else keep.receipt.fail()
    box.step()
    assert reply.result(0) is saved


def test_a_command_does_not_wait_for_the_pages_of_another(box):
    earlier = sent(box, "write")
    assert sent(box, "nothing").result(0) is True
    assert not earlier.done()


def test_a_silent_disk_is_not_waited_for_for_ever(box):
    reply = box.obey("write")
    box.run(until=reply.done)
    assert (reply.result(0), box.now) == (False, LONGEST_WAIT)


def test_a_box_that_closes_answers_everyone(box):
    obeyed, unheard = sent(box, "write"), box.obey("write")
    box.close()
    assert obeyed.result(0) is False
    with pytest.raises(Refusal, match="has stopped"):
        unheard.result(0)


def test_a_refusal_is_the_reply_and_is_not_logged(box, caplog):
    refusal = Refusal("Not now.")
    assert sent(box, refusal).exception(0) is refusal
    assert caplog.records == []


def test_a_bug_in_a_command_is_logged_and_answered_and_play_goes_on(box, caplog):
    bug = KeyError("red")
    reply = sent(box, bug)
    assert [record.exc_info[1] for record in caplog.records] == [bug]
    with pytest.raises(HttpRefusal, match="a bug in catbox") as answer:
        asyncio.run(from_box(reply))
    assert answer.value.status == 500
    assert sent(box, "nothing").result(0) is True


def test_a_bug_in_a_button_press_is_logged_and_told_and_play_goes_on(box, disk, caplog):
    box.press("undo")
    assert sent(box, "nothing").result(0) is True
    assert disk.cues == [Notice(BUG)]
    assert "KeyError: 'undo'" in caplog.text


def test_a_request_that_arrives_during_a_turn_waits_for_the_next(box):
    later = []
    box.call(lambda: later.append(box.call(list)))
    box.step()
    assert not later[0].done()
    box.step()
    assert later[0].result(0) == []


def test_a_question_takes_the_next_tap_of_start_unless_it_is_late_or_another_button(box, disk):
    answers = []
    for buttons, wait in ((["start", "start"], 0), (["undo", "start"], 0), (["start"], 2)):
        box.ask(lambda: answers.append(box.now), box.now + SECOND)
        box.run(deadline=box.now + wait * SECOND)
        for button in buttons:
            box.press(button)
    box.step()
    assert (len(answers), len(disk.cues)) == (1, 4)  # the toy fails at each press that it gets


@pytest.mark.parametrize("where", ["step", "sense", "needs"])
def test_after_a_bug_in_play_the_game_is_opened_afresh(box, disk, caplog, where):
    for _ in range(5):
        failing = box.game
        setattr(failing, where, lambda *_: 1 / 0)
        box.run(deadline=box.now + 10 * SECOND)
        assert isinstance(box.game, Toy) and box.game is not failing
    assert (box.hosting, disk.cues) == ("toy", [Notice(BUG)] * 5)
    assert "ZeroDivisionError" in caplog.text


def test_a_game_that_always_fails_gives_way_and_the_box_never_spins(box, monkeypatch):
    monkeypatch.setattr(Toy, "step", lambda toy: toy.writer.heading.game == "kitty" or 1 / 0)
    box.run(lambda: box.hosting == "kitty")
    monkeypatch.setattr(Toy, "step", lambda toy: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        box.run()
