import json

from catbox.core.cues import Happened
from catbox.runtime.events import KEPT, EventLog


def log_of(count):
    log = EventLog("r")
    for _ in range(count):
        log.add(Happened("roll", "kitty", "g", {"colour": "red"}))
    return log


def since(log, seen):
    latest, lines = log.since(seen)
    return latest, [json.loads(line) for line in lines]


def test_events_are_numbered_and_given_once():
    head = {"type": "roll", "run": "r", "seq": 3, "game": "kitty", "game_id": "g"}
    assert since(log_of(3), 2) == (3, [head | {"colour": "red"}])
    assert since(log_of(3), 3) == (3, [])
    assert since(log_of(0), 0) == (0, [])


def test_a_client_that_was_away_too_long_is_told_how_many_are_gone():
    latest, events = since(log_of(KEPT + 10), 4)
    assert events[0] == {"type": "missed", "run": "r", "seq": 10, "count": 6}
    assert [event["seq"] for event in events] == list(range(10, latest + 1))
    assert latest == KEPT + 10
