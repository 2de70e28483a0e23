"""Every control of the card pages is pressed twice, with the box 100 ms away."""

import re
from contextlib import ExitStack

import pytest

from catbox.games.cards.rules.settings import COLOURS
from tests.games.cards.browsing import SEED, button, glowing, says, shows
from tests.web.fixtures import tap_twice
from tests.web.relay import Relay
from tests.web.served import eventually

# A control is known by its words, less the names and numbers in them; a card, by its place.
KIND = """(node) => {
  const control = node.control ?? node;
  if (control.dataset.spot) return `card: ${control.dataset.spot}`;
  return control.matches("input") ? control.type : (control.ariaLabel ?? control.textContent);
}"""
ON_OFFER = f"""() => [...document.querySelectorAll(
    "button, summary, input:is([type=checkbox], [type=radio]), [role=button]")]
  .filter((node) => node.checkVisibility() && !node.disabled && node.ariaDisabled !== "true")
  .map({KIND})"""
PARTICULARS = re.compile(rf"(?i)(Mia|Dad|{'|'.join(COLOURS)})|\d[\d ]*(, a [cr]at)?")


def kind_of(words):
    return PARTICULARS.sub(lambda found: "NAME" if found[1] else "N", words)


class Impatient:
    """Someone who taps everything twice, and all that their page asks of the box."""

    def __init__(self, page):
        self.page, self._asked = page, []
        self.offered, self.tapped = set(), set()
        page.on("request", self._note)

    def _note(self, request):
        path = request.url.split("/api/v1/")[-1]
        if request.method == "POST" and path != "voice":
            self._asked.append(request.post_data_json.get("command", {}).get("do", path))

    def taps(self, control, *asks, dialogs=0):
        """Two taps ask the box for just these things, and leave this many dialogs open."""
        target = button(self.page, control) if isinstance(control, str) else control
        self.tapped.add(kind_of(target.evaluate(KIND)))
        self.offered.update(map(kind_of, self.page.evaluate(ON_OFFER)))
        tap_twice(target)
        self.asked(*asks)
        assert self.page.locator("dialog[open]").count() == dialogs, control

    def asked(self, *asks):
        eventually(
            lambda: (
                not self.page.locator("[aria-busy=true]").count() and len(self._asked) >= len(asks)
            ),
            asks,
        )
        self.page.wait_for_timeout(100)
        asked, self._asked = self._asked, []
        assert asked == list(asks)


@pytest.fixture
def far_from(still):
    with ExitStack() as relays:

        def open_page(box, path="/cards/"):
            relay = relays.enter_context(Relay(box.port))
            page = still(relay.url + path)
            page.wait_for_selector("main[data-phase]")
            relay.delay = (0.1, 0.1)
            return Impatient(page)

        yield open_page


def test_every_control_that_the_pages_offer(host, far_from):
    people = [*lobby_and_a_dealt_match(host, far_from), *real_cards_and_carrying_on(host, far_from)]
    offered = {kind for each in people for kind in each.offered}
    assert offered == {kind for each in people for kind in each.tapped}


def lobby_and_a_dealt_match(host, far_from):
    box = host("[cards]\nrounds = 1\n", ("cards", "--seed", SEED))
    box.post("family", {"do": "add", "name": "Mia", "hints": True, "adds_up": True})
    box.command("sit", "cards", colour="green")
    me = far_from(box)
    page = me.page
    me.taps("Mia", "sit", "seats/claim")
    me.taps("Sit at yellow", "sit", "seats/claim")
    me.taps("That's me, Green", "seats/claim")
    me.taps("Add a bot at blue", "sit")
    me.taps("Change Blue", dialogs=1)
    me.taps(page.get_by_label("Strong"), dialogs=1)
    me.taps("Save", "sit")
    me.taps("Change Blue", dialogs=1)
    me.taps("Not playing", "rise")
    me.taps("Yellow: choose who sits here", dialogs=1)
    me.taps("No name", "sit")
    me.taps("Yellow: choose who sits here", dialogs=1)
    page.get_by_label("New name").fill("Dad")
    me.taps("Add", "family", "sit")
    me.taps("Rules", dialogs=1)
    me.taps(page.get_by_label("Cards lie two by two"), dialogs=1)
    me.taps("Save", "setup")
    assert box.view["rules"]["two_by_two"]

    me.taps("Deal", "start")
    for name in ("Mia", "Dad", "Green"):
        me.taps(f"I'm {name}")
        me.taps("Look", "look")
        me.taps("Got it", "hide")
    me.taps("I'm Mia")
    me.taps("Hint")
    says(page, "The 4 would not help you much")
    me.taps(glowing(page, "pile"), "draw")
    me.taps("Keep")
    says(page, "Tap the card to change")
    me.taps("Keep")
    me.taps(glowing(page, "red1"), "peek")
    me.taps("Done", "done")
    me.taps("I'm Dad")
    me.taps("Help")
    me.taps(glowing(page, "pile"), "draw")
    me.taps(glowing(page, "yellow0"))
    me.taps(glowing(page, "red3"), "swap")
    me.taps("Knock", "knock")
    me.taps("I'm Green")
    me.taps(glowing(page, "pile"), "draw")
    shows(page, "drawn", "draw2")
    me.taps(glowing(page, "pile"), "draw")
    me.taps("Throw", "discard")
    me.taps(glowing(page, "green3"), "keep")
    me.taps("I'm Mia")
    me.taps(glowing(page, "discards"))
    me.taps(glowing(page, "red0"), "take")
    me.taps("1", "answer")
    me.taps("Let the box add up", "start")

    me.taps("Play again", "start")
    me.taps("More", dialogs=1)
    me.taps("Hand over Dad's seat", "seats/free")
    me.taps("Sit as Dad", "seats/claim")
    me.taps("More", dialogs=1)
    me.taps("Deal this round again", dialogs=1)
    me.taps("Deal again", "scrap")
    me.taps("More", dialogs=1)
    me.taps("End the match", dialogs=1)
    me.taps("No")
    me.taps("More", dialogs=1)
    me.taps("Back")
    assert (box.view["phase"], box.view["deal"]) == ("between", 1)
    return [me]


def real_cards_and_carrying_on(host, far_from):
    box = host("[cards]\nrounds = 2\n", ("cards", "--real", "--players", "2"))
    me = far_from(box)
    page = me.page

    def hand(*cards):
        """Each tap on these keys counts, so they are pressed once."""
        for card in cards:
            button(page, f"{card}, a cat").click()
        me.tapped.add("N")
        me.asked("hand")

    def switch_away_and_back():
        box.post("host", {"game": "kitty"})
        me.taps("Play cards instead", "host")

    me.taps("Deal", "start")
    hand(4, 4, 4, 4)
    button(page, "Place 1: no card yet").wait_for()
    hand(1, 1, 1, 1)
    button(page, "Next round").wait_for()
    switch_away_and_back()
    me.taps("New game", dialogs=1)
    me.taps("No")
    me.taps("Carry on", "start")
    assert box.view["phase"] == "between"
    me.taps("Next round", "start")
    me.taps("Enter Yellow's hand of round 2")
    hand(2, 2, 2, 2)
    me.taps("Mend Red's hand of round 1: 4 4 4 4")
    me.taps("Place 1: take back the 4")
    hand(0)
    says(page, "Tap the cards of")
    hand(3, 3, 3, 3)
    me.taps("Mend")
    me.taps("Mend Red's hand of round 2: 3 3 3 3")
    me.taps("Cancel")
    assert [player["score"] for player in box.view["players"]] == [24, 12]
    me.taps("Players", "leave")
    me.taps("Mend the last match", "reopen")

    box.command("start", "cards")
    switch_away_and_back()
    me.taps("New game", dialogs=1)
    me.taps("Give it up", "leave")
    viewers = [me, far_from(box, "/cards/tv")]
    for viewer in viewers:
        viewer.taps("Speak on this device")
        viewer.page.wait_for_selector('#sound[aria-pressed="true"]')
    return viewers
