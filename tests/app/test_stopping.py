"""What stops the box, and what must not."""

import logging
import signal

import pytest

from catbox.runtime.loop import BUG
from tests.app.evening import evening
from tests.web.served import PATIENCE, Served

# The kernel may hand a signal to any thread, and only the main one runs Python's handlers.
TO_ANOTHER_THREAD = """
import pathlib, signal, threading, time
def send():
    while not pathlib.Path({flag!r}).exists():
        time.sleep(0.02)
    signal.pthread_kill(threading.get_ident(), {number})
threading.Thread(target=send, daemon=True).start()
"""

__all__ = ["evening"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_idle_box_stops_whichever_thread_gets_the_signal(tmp_path, number):
    flag = tmp_path / "now"
    box = Served(tmp_path, prelude=TO_ANOTHER_THREAD.format(flag=str(flag), number=int(number)))
    try:
        flag.touch()
        assert box.process.wait(PATIENCE) == 0
    finally:
        box.kill()


@pytest.mark.parametrize(
    ("game", "part"),
    [("kitty", "kitty.play.caller.Caller.tumble"), ("cards", "cards.play.flow.opening")],
)
def test_a_bug_in_a_game_is_logged_and_the_game_is_offered_again(
    evening, monkeypatch, caplog, game, part
):
    monkeypatch.setattr(logging.getLogger("catbox.runtime.loop"), "handlers", [])  # see table.py
    with evening("cards.seats = {red = {}, blue = {}}", game=game) as box:
        if game == "kitty":
            box.start("red").throw(bowl=900)
        with monkeypatch.context() as patch:
            patch.setattr(f"catbox.games.{part}", None)
            if game == "cards":
                box.box.press("start")
            box.until_phase("offer")
        assert BUG in box.notices and "TypeError" in caplog.text
        scores = box.scores
        box.box.press("start")
        box.until_phase("call" if game == "kitty" else "look")
        assert box.scores == scores
    caplog.clear()


def test_an_offer_that_fails_does_not_keep_the_box_from_starting(evening, monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("catbox.runtime.loop"), "handlers", [])
    with evening() as box:
        box.start("red").throw(bowl=900)
    monkeypatch.setattr("catbox.games.kitty.play.lobby.Offer", None)
    with evening() as box:
        assert (box.view.phase, set(box.notices)) == ("lobby", {BUG})
    caplog.clear()
