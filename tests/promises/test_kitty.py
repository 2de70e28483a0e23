"""Kitty Cat's commands and scenes, with the test as its mat."""

import time

from tests.promises.kit import UNFINISHED, check, released


def scores(*points):
    return [{"score": each} for each in points]


class Mat:
    """Reports as docs/api.md says that a mat does."""

    def __init__(self, box):
        self.box, self.planned = box, []
        box.send("take", role="mat")
        self.report(sync=[box.event("role", role="mat")["sent"], self.now()])

    def now(self):
        return time.monotonic() * 1000

    def report(self, **more):
        now = self.reported = self.now()
        due = [edge for edge in self.planned if edge[0] <= now]
        del self.planned[: len(due)]
        self.box.send("report", now=now, upto=now, edges=due, **more)

    def until(self, condition):
        def reporting():
            if self.now() > self.reported + 50:
                self.report()
            return condition()

        return self.box.until(reporting)

    def view(self, field):
        return self.until(lambda: self.box.scene["public"][field])

    def sound_the_call(self):
        call = self.until(lambda: next((e for e in self.box.events if e["type"] == "call"), None))
        began = self.now()
        self.report(sounded=[call["id"], began], sync=[call["sent"], began])
        return began


def test_a_throw_on_the_virtual_mat(start):
    box = start("play", "--sim")
    rules = {"format": "match", "caller": "cat", "arm_ms": 0}
    names = {"cat": "Dad", "red": "Mum"}
    box.do("setup", rules=rules, names=names, bots=[])
    box.shows(phase="lobby", rules=rules, names=names, bots=[])
    mat = Mat(box)
    mat.planned = [[mat.now(), "red", True]]
    mat.until(lambda: len(box.scene["public"]["players"]) == 2)
    box.do("start")
    mat.view("picking")
    check(box.scene["public"], {"phase": "call", "die": str, "throw": 1, "throws": int})
    box.do("pick", number=1)
    zero = mat.sound_the_call()
    mat.planned = [[zero + 500, "bowl", True]]
    last = mat.view("last")
    assert round(last["landing_ms"] - last["zero_ms"]) == 500
    check(box.scene["public"], {"sensors": {"bowl": {"on": True}}, "slots": {"red": str}})
    box.event("called", number=1)
    for kind in ("say", "speak", "hush", "ask"):
        box.event(kind)


def test_a_stored_game_is_carried_on_corrected_and_left(data, start):
    stored = released("results.json")[UNFINISHED - 1]
    box = start("play", "--sim")
    box.shows(phase="offer", game_id=stored["summary"]["id"], players=scores(70, 140, 90))
    box.do("start")
    box.shows(phase="gather", players=scores(70, 140, 90))
    box.do("pause")
    box.shows(phase="paused")
    box.do("overrule", player="blue", verdict="excused", throw=1, was="escaped")
    box.do("undo", throw=5)
    box.do("undo")
    box.do("leave")
    box.shows(phase="lobby")
    box.until(lambda: box.api(f"history/{UNFINISHED}")["summary"]["state"] == "abandoned")
    added = [{"throw": 1, "verdict": "excused"}, {"throw": 5}, {"verdict": None}]
    check(box.api(f"history/{UNFINISHED}")["corrections"], stored["corrections"] + added)
