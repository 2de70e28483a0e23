"""Using the card pages as a person would."""

from tests.web import fixtures

TABLET = {"width": 1024, "height": 768}
# For three players: red 9 7 3 2, yellow 6 2 4 4, green 8 Draw2 5 9, and a 4 turned up.
# The pile begins Peek, Swap, Draw 2, 5, 5, 7, 3, 0.
SEED = "24840"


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
