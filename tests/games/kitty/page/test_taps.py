"""Every control is pressed twice, over a line that takes 150 ms each way, and acts once."""

import re

import pytest

from tests.games.kitty.page.players import catch_up, judged, on_one, phase
from tests.web.fixtures import tap_twice
from tests.web.relay import Relay
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

DELAY = (0.15, 0.15)
TOO_SLOW_MS = 500  # a second tap that comes just after the answer, on what the button has become
PICKED = QUICK + '[game]\ncaller = "cat"\nwindow_ms = 900\nthrows_each = 4\n'

# Controls that are made by one piece of code, such as the twelve keys, are of one kind.
_KINDS = """(nodes) => nodes.filter((node) => node.checkVisibility()).map((node) => {
  const group = node.closest(
    ".keypad, .names, .people, .counts, .verdicts, .throws, #pads, .games, details > summary"
  );
  const words = node.name || node.id || node.ariaLabel || node.textContent.trim();
  if (node.matches("dialog .seat")) return "a player";
  if (/^(Got away|Was|Stayed|Moved|Let them|Caught|Missed|Too soon)/.test(words)) return "a ruling";
  return group ? group.id || group.className || "summary" : words;
})"""
_CONTROLS = "button:enabled, summary, input[type=checkbox], input[type=radio]"


class Fidget:
    """Someone who taps everything twice, and keeps count of what they have yet to tap."""

    def __init__(self, page):
        self.page, self._sent, self._seen, self._tapped = page, [], set(), set()
        self._unanswered = set()
        page.on("request", self._note)
        page.on("response", lambda answer: self._unanswered.discard(answer.request))

    @property
    def untapped(self):
        return self._seen - self._tapped

    def taps(self, control, *requests, dialogs=0, gap_ms=None):
        """`requests` are all that it may send, and `dialogs` how many are then open."""
        page = self.page
        if isinstance(control, str | re.Pattern):
            within = page.locator("dialog").last if page.locator("dialog").count() else page
            control = within.get_by_role("button", name=control, exact=True).first
        expect(control).to_be_enabled()
        self._seen |= set(page.locator(_CONTROLS).evaluate_all(_KINDS))
        self._tapped |= set(control.evaluate_all(_KINDS))
        tap_twice(control, gap_ms or (TOO_SLOW_MS if requests else 120))
        eventually(lambda: page.evaluate("true") and len(self._sent) >= len(requests), requests)
        eventually(lambda: page.evaluate("true") and not self._unanswered, "the answers")
        expect(page.locator(":is(button, input)[aria-busy=true]")).to_have_count(0)
        expect(page.locator("dialog")).to_have_count(dialogs)
        assert self._sent == list(requests)
        self._sent.clear()

    def _note(self, request):
        if "idempotency-key" in request.headers:
            self._unanswered.add(request)
            body = request.post_data_json
            self._sent.append(body.get("command", body).get("do") or request.url.split("/")[-1])


def test_the_controls_before_a_game(serve, visit):
    box = serve(QUICK)
    with Relay(box.port, DELAY) as wifi:
        phone = visit(f"{wifi.url}/phone")
        fidget = Fidget(phone)
        phone.get_by_label("New name").fill("Tom")
        fidget.taps("Add", "add")
        fidget.taps("Red: choose a name", dialogs=1)
        fidget.taps("Tom", "sit")
        fidget.taps("Red: Tom", dialogs=1)
        fidget.taps("No name", "sit")

        fidget.taps("Tom", dialogs=1)
        for summary in phone.locator("dialog summary").all():
            fidget.taps(summary, dialogs=1)
        for words in ("Little", "The box learns", "At any time", "Gets hints", "Adds up"):
            fidget.taps(phone.get_by_label(words), dialogs=1)
        fidget.taps("Hear it", dialogs=1)
        fidget.taps("Save", "change")
        tom = box.get("family")["people"][0]
        switches = [tom[key] for key in ("little", "learns", "outer", "hints", "adds_up")]
        assert switches == [True, False, "any_time", True, True]
        fidget.taps(re.compile("^Tom"), dialogs=1)
        fidget.taps("Remove", dialogs=2)
        fidget.taps("No", dialogs=1)
        fidget.taps("Forget", dialogs=2)
        fidget.taps("No", dialogs=1)
        fidget.taps("Cancel")

        fidget.taps("Language English", dialogs=1)
        fidget.taps("English", "language")

        fidget.taps(phone.locator("#game summary"))
        for words in ("Timed", "Gentle", "The Cat, in secret", "Frozen mice count"):
            fidget.taps(phone.get_by_label(words), "choose")
        rules = box.view["rules"]
        assert (rules["format"], rules["caller"], rules["freeze_credit"]) == ("timed", "cat", True)
        assert box.view["pace"] == "gentle"

        box.command("setup", bots=["red"])
        eventually(lambda: len(box.view["players"]) == 2)
        fidget.taps("Teach us to play", "lesson")
        assert box.view["practice"]
        assert fidget.untapped == {"go"}  # which the next test presses
        phone.goto("about:blank")


def test_the_controls_during_a_game(serve, visit):
    box = serve(PICKED)
    box.command("play", bots=dict.fromkeys(("red", "yellow", "green"), "adult"))
    with Relay(box.port, DELAY) as wifi:
        phone = visit(f"{wifi.url}/phone")
        fidget = Fidget(phone)

        def pick(number):
            eventually(lambda: box.view["picking"], "the Cat's turn to pick")
            catch_up(phone, box)
            fidget.taps(str(number), "pick")

        fidget.taps(re.compile("use this phone"), "claim")
        pick(7)
        for throw in (1, 2):
            pick(1)
            judged(box, throw)
        catch_up(phone, box)
        assert [e["number"] for e in phone.events if e["type"] == "called"] == [7, 1, 1]
        fidget.taps("Use another phone", "free")
        fidget.taps("Pause", "pause")
        assert box.view["phase"] == "paused"

        def undone():
            return [throw["undone"] for throw in box.get("history/1")["score"]["throws"]]

        fidget.taps("Undo throw 2", "undo")
        assert undone() == [False, True]
        fidget.taps("Every throw", dialogs=1)
        fidget.taps(re.compile("^Overrule"), dialogs=2)
        fidget.taps("The box was right", dialogs=1)
        fidget.taps(re.compile("^Overrule"), dialogs=2)
        fidget.taps("Let them off", "overrule", dialogs=1)
        assert [change["throw"] for change in box.get("history/1")["corrections"]] == [2, 1]
        fidget.taps("Undo throw 1", "undo", dialogs=1)
        fidget.taps("Bring back throw 2", "redo", dialogs=1)
        assert undone() == [True, False]
        fidget.taps("Done")
        fidget.taps("Undo throw 2", "undo")
        fidget.taps("Bring back throw 2", "redo")
        assert undone() == [True, False]

        fidget.taps("Say the scores", "scores")
        fidget.taps("Someone has gone", dialogs=1)
        fidget.taps("Nobody")
        fidget.taps("Someone has gone", dialogs=1)
        fidget.taps(phone.locator("dialog [data-seat=green]").first, dialogs=1)
        fidget.taps("No")
        fidget.taps("Someone has gone", dialogs=1)
        fidget.taps(phone.locator("dialog [data-seat=green]").first, dialogs=1)
        fidget.taps("Play on", "drop")
        fidget.taps("Carry on", "start")
        assert box.view["phase"] != "paused"

        fidget.taps("End this game", dialogs=1)
        fidget.taps("Keep playing")
        fidget.taps("End this game", dialogs=1)
        fidget.taps("End it: the leader wins", "end")
        eventually(lambda: box.view["phase"] == "over")
        untapped = fidget.untapped
        fidget.taps("Play again", "start")
        fidget.taps("End this game", dialogs=1)
        fidget.taps("End it with no winner", "leave")
        assert box.view["phase"] == "lobby"
        assert untapped == {"Add", "Language English", "End it with no winner"}  # pressed elsewhere
        phone.goto("about:blank")


def test_the_controls_of_the_virtual_mat(serve_mat, visit):
    box = serve_mat(PICKED.replace("= 900", "= 30000"))
    with Relay(box.port, DELAY) as wifi:
        mat = visit(f"{wifi.url}/play?as=together", reduced_motion="reduce")
        fidget = Fidget(mat)
        fidget.taps("3 players")
        fidget.taps("Cat: choose a name", dialogs=1)
        fidget.taps("Cancel")
        fidget.taps("Cat: choose a name", dialogs=1)
        mat.get_by_label("New name").fill("Gran")
        fidget.taps("Add", "add")
        fidget.taps("Play", "play")
        game = box.view["game_id"]
        on_one(mat, A=250)
        fidget.taps("1", "pick")
        judged(box, 1)
        eventually(lambda: box.view["picking"])
        fidget.taps("Pause", "pause")
        fidget.taps("New game")
        fidget.taps("Play", dialogs=1)
        fidget.taps("No")
        fidget.taps("Back to the last game", "start")
        phase(mat, "call")
        assert box.view["game_id"] == game
        fidget.taps("Pause", "pause")
        fidget.taps("Carry on", "start")
        fidget.taps("Pause", "pause")
        fidget.taps("New game")
        fidget.taps("Teach me", dialogs=1)
        fidget.taps("Give it up", "play")
        assert box.view["practice"]
        assert fidget.untapped == {"pads"}  # where every touch is meant
        mat.goto("about:blank")
