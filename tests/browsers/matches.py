"""A match of each game, for the browsers that Playwright cannot drive as Debian builds them."""

from tests.games.cards.browsing import SEED
from tests.games.kitty.page.players import FINGERS, judged, rulings
from tests.web.served import QUICK, eventually

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # as the WebDriver standard names one
_WATCH = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""
_READY = """const [words] = arguments;
if (document.querySelector("[aria-busy=true]")) return null;
document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", bubbles: true }));
return [...document.querySelectorAll("button:enabled:not([aria-disabled=true])")].findLast(
  ({ ariaLabel, textContent, dataset, offsetWidth }) =>
    offsetWidth && [ariaLabel ?? textContent, dataset.spot].includes(words));"""


class Driven:
    """As much of WebDriver as a player needs. A browser adds `go`, `run`, `click` and `type`."""

    def open(self, url):
        self.go(url)
        self.run(_WATCH)

    def shows(self, selector, words):
        text = "return document.querySelector(arguments[0])?.innerText ?? ''"
        eventually(lambda: words in self.run(text, selector), f"{words} in {selector}")
        assert self.run("return window.errors") == []

    def press(self, *buttons):
        """By its words or its spot. A touch of Shift shows that it is no double tap."""
        for words in buttons:
            self.click(eventually(lambda w=words: self.run(_READY, w), words)[ELEMENT])


def play_kitty_cat(serve_mat, browser):
    settings = QUICK + '[game]\nthrows_each = 1\ncaller = "cat"\nwindow_ms = 30000\n'
    box = serve_mat(settings, ("play", "--sim", "--seed", "3"))
    browser.open(f"{box.url}/play?as=together")
    browser.press("Cat: choose a name")
    browser.type(browser.run("return document.querySelector('dialog input')")[ELEMENT], "Zoë")
    browser.press("Add")
    browser.shows(".people", "Zoë")
    browser.press("Play")
    races = [
        ({"L": 300, "A": 350}, {"red": "escaped", "cat": "missed"}),
        ({"L": 250}, {"cat": "captured", "red": "trapped"}),
    ]
    for throw, (keys, verdicts) in enumerate(races, 1):
        eventually(lambda: box.view["picking"])
        browser.run(f"({FINGERS})(arguments[0])", keys)
        browser.press("1")
        assert rulings(judged(box, throw)) == verdicts
    browser.shows("#podium", "115 points")

    for path, selector, words in (
        ("/phone", "#family", "Zoë"),
        ("/history", ".record", " in 1 game"),
        ("/history?game=1", ".verdicts", "50 ms"),
        ("/tv", "#scores", "Zoë"),
    ):
        browser.open(box.url + path)
        browser.shows(selector, words)


def play_cards(host, browser):
    box = host("[cards]\nrounds = 1\n", ("cards", "--seed", SEED))
    browser.open(f"{box.url}/cards/")
    browser.press("Sit at red", "Sit at yellow", "Sit at green", "Deal")
    players = [player["name"] for player in box.view["players"]]
    for name in players:
        browser.press(f"I'm {name}", "Look", "Got it")
    red, yellow, green = (f"I'm {name}" for name in players)
    browser.press(red, "discards", "red0", "Knock")
    browser.press(yellow, "pile", "Throw")
    browser.press(green, "pile", "Throw")
    browser.shows("#table", f"Well done, {players[0]} and {players[1]}!")
    browser.open(f"{box.url}/cards/tv")
    browser.shows(".total", "= 16")
