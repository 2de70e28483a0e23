"""Using the card pages as a person would."""

from tests.web import fixtures

TABLET = {"width": 1024, "height": 768}
# For three players: red 9 7 3 2, yellow 6 2 4 4, green 8 Draw2 5 9, and a 4 turned up.
# The pile begins Peek, Swap, Draw 2, 5, 5, 7, 3, 0.
SEED = "24840"
BRISK = """
from catbox.core import script
from catbox.games.cards.play import flow
script.READING_TIME //= 20
flow.BEAT //= 10
flow.THINKING //= 10
"""


class Seated:
    """A player with no page, who uses the API."""

    def __init__(self, box, colour):
        self._box, self.token = box, box.post("seats/claim", {"player": colour})[1]["token"]

    def plays(self, *verbs, **fields):
        for verb in verbs:
            order = {"command": {"do": verb, **fields}, "token": self.token}
            status, body = self._box.post("games/cards/commands", order)
            assert status == 200, body


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        fixtures.tap(button(page, name))


def glowing(page, spot):
    return page.locator(f'[data-spot="{spot}"][aria-disabled="false"]')


def tap(page, *spots):
    for spot in spots:
        fixtures.tap(glowing(page, spot))


def shows(page, spot, card):
    page.wait_for_selector(f'[data-spot="{spot}"][data-card="{card}"]')


def says(page, words):
    page.get_by_text(words).first.wait_for()


def faces(page):
    """The cards of the hands that this screen shows face up."""
    spots = page.locator('.hand .spot:not([data-card="back"])')
    return spots.evaluate_all(
        "all => Object.fromEntries(all.map((s) => [s.dataset.spot, s.dataset.card]))"
    )
