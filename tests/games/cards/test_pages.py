"""Whole matches in Chromium, against a real catbox process."""

import json
import re

from msgspec import convert

from catbox.games.cards.rules.events import Saw
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.record import Page
from catbox.games.cards.rules.settings import CardRules, Seat
from tests.web.fixtures import PHONE, TV, assert_accessible

TABLET = {"width": 1024, "height": 768}
# For three players: red 9 7 3 2, yellow 6 2 4 4, green 8 Draw2 5 9, and a 4 turned up.
# The pile begins Peek, Swap, Draw 2, 5, 5, 7, 3, 0.
SEED = "24840"
COUNT_FLIGHTS = """() => {
  window.flights = 0;
  new MutationObserver((changes) => {
    flights += changes.filter((change) => change.addedNodes[0]?.className === "flier").length;
  }).observe(document.body, { childList: true });
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def tap(page, *spots):
    for spot in spots:
        page.click(f'[data-spot="{spot}"][aria-disabled="false"]')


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


def scenes(page):
    page.evaluate("0")  # lets Playwright hand over the frames that it has gathered
    return [event for event in page.events if event["type"] == "scene"]


def test_a_match_on_a_tv_and_three_phones_through_a_reload_and_a_restart(serve, visit):
    box = serve("[cards]\nrounds = 2\n", ("cards", "--seed", SEED))
    tv = visit(f"{box.network_url}/cards/tv", TV)
    link = f"{box.network_url}/cards/#code={box.code}"
    phones = {colour: visit(link, PHONE) for colour in ("red", "yellow", "green")}
    red, yellow, green = phones.values()
    for colour, phone in phones.items():
        press(phone, f"Sit at {colour}")
        says(phone, "On this screen")
    press(red, "Change Red")
    red.get_by_label("Name").fill("<b>Mum</b>")
    assert_accessible(red)
    press(red, "Save")
    says(tv, "<b>Mum</b>")
    press(green, "Change Green")
    green.get_by_label("Gets hints").check()
    press(green, "Save")
    assert_accessible(tv)
    assert_accessible(yellow)

    press(red, "Deal")
    button(red, "Look").dblclick(delay=100)
    says(red, "Your first card: 9, a rat. Your fourth card: 2, a cat.")
    assert (faces(red), faces(yellow), faces(tv)) == ({"red0": "9", "red3": "2"}, {}, {})
    press(red, "Got it")
    press(yellow, "Look", "Got it")
    press(green, "Look", "Got it")

    assert box.post("seats/claim", {"player": "red"})[0] == 409
    assert box.post("seats/free", {"player": "red"})[0] == 409
    assert box.post("games/cards/commands", {"command": {"do": "draw"}})[0] >= 400

    tap(red, "pile")
    shows(red, "drawn", "peek")
    shows(tv, "drawn", "back")
    assert_accessible(red)
    assert_accessible(tv)
    red.reload()
    tap(red, "red1")
    shows(red, "red1", 7)
    press(red, "Done")
    tap(yellow, "pile")
    shows(yellow, "drawn", "swap")

    log = box.log
    box.restart()
    press(green, "Carry on")
    shows(yellow, "drawn", "swap")
    unfinished = json.dumps([box.get("export/json"), box.get("history/1"), box.get("scene")])
    shows(tv, "drawn", "back")
    tv.evaluate(COUNT_FLIGHTS)
    tap(yellow, "yellow0", "red3")
    tv.wait_for_selector('[data-spot="red3"].moved')
    assert tv.evaluate("flights") >= 2
    press(yellow, "Knock")
    tap(green, "pile")
    shows(green, "drawn", "draw2")
    tap(green, "pile")
    shows(green, "drawn", 5)
    press(green, "Hint")
    says(green, "You get a second card")
    press(green, "Throw")
    says(green, "Tap a card to change")
    tap(green, "green3")
    tap(red, "pile", "red0")
    says(tv, "Yellow wins the round!")
    assert [player["total"] for player in box.view["players"]] == [23, 12, 21]

    press(red, "Next round")
    for phone in phones.values():
        press(phone, "Look", "Got it")
    tap(yellow, "discards", "yellow1")
    press(yellow, "Knock")
    for colour in ("green", "red"):
        tap(phones[colour], "pile")
        phones[colour].wait_for_selector('[data-spot="drawn"]:not([data-card="none"])')
        press(phones[colour], "Throw")
    says(tv, "Well done")
    assert_accessible(tv)

    seed, seen, scores = _truth(box)
    assert tv.locator(".score").all_inner_texts() == [
        str(scores[c]) for c in ("red", "yellow", "green")
    ]
    for text in (
        log,
        box.log,
        unfinished,
        *(json.dumps(p.events) for p in (tv, red, yellow, green)),
    ):
        assert seed not in text
        assert '"saw"' not in text
    assert all(scene["private"] == {} for scene in scenes(tv))
    for page in (tv, *phones.values()):
        for view in (scene["public"] for scene in scenes(page)):
            if view["phase"] in ("look", "play") and view["spread"]["turn"]:
                assert {card for hand in view["spread"]["hands"].values() for card in hand} == {
                    None
                }
    for colour, phone in phones.items():
        assert {player for scene in scenes(phone) for player in scene["private"]} == {colour}
        assert _sent(phone, colour) == seen[colour]


def _truth(box):
    """From the finished record: the seed, what the rules let each player see, and the scores."""
    players = ("red", "yellow", "green")
    match = Match(CardRules(rounds=2, seats=dict.fromkeys(players, Seat())))
    pages = convert(box.get("history/1")["pages"], list[Page])
    seen = {player: set() for player in players}
    for page in pages:
        match.apply(page)
        for event in match.round.events if match.round else ():
            if isinstance(event, Saw):
                seen[event.player].add((match.deals, event.slot, event.card))
    return pages[0].entry.seed, seen, match.scores


def _sent(phone, colour):
    cards = set()
    for scene in scenes(phone):
        mine, deal = scene["private"].get(colour), scene["public"]["deal"]
        if mine:
            cards |= {(deal, int(slot), card) for slot, card in mine["lifted"].items()}
            cards |= {(deal, None, mine["drawn"])} if mine["drawn"] is not None else set()
    return cards


def test_one_tablet_passed_round_by_keyboard_with_reduced_motion(serve, visit):
    settings = "[cards]\nrounds = 1\ntwo_by_two = true\n[cards.seats.green]\nadds_up = true\n"
    box = serve(settings, ("cards", "--seed", SEED))
    tablet = visit(f"{box.url}/cards/", TABLET, reduced_motion="reduce")
    press(tablet, "Sit at red", "That's me, Green", "Add a bot at yellow")
    says(tablet, "Forgetful bot")
    tablet.get_by_text("On this screen").nth(1).wait_for()

    def enter(focused):
        tablet.wait_for_selector(f"{focused}:focus")
        tablet.keyboard.press("Enter")

    button(tablet, "Deal").press("Enter")
    for name, cards in (
        ("Red", {"red0": "9", "red3": "2"}),
        ("Green", {"green0": "8", "green3": "9"}),
    ):
        says(tablet, f"Pass it to {name}")
        assert faces(tablet) == {}
        enter(f':has-text("I\'m {name}")')
        enter(f'[data-spot="{name.lower()}0"]')
        says(tablet, "Remember them")
        assert faces(tablet) == cards
        enter(':has-text("Got it")')
    enter(':has-text("I\'m Red")')
    tablet.wait_for_selector('[data-spot="pile"]:focus')
    tablet.keyboard.press("Tab")
    enter('[aria-label="The discards: 4, a cat"]')
    button(tablet, "Red's first card: face down").press("Enter")
    tablet.wait_for_selector('[data-spot="red0"].moved')
    assert tablet.evaluate("document.getAnimations().length") == 0
    press(tablet, "Knock", "I'm Green")
    tap(tablet, "pile")
    shows(tablet, "drawn", "swap")
    tablet.reload()
    says(tablet, "Pass it to Green")
    shows(tablet, "drawn", "back")
    press(tablet, "I'm Green", "Keep")
    tap(tablet, "green3")

    says(tablet, "Green, add up these cards")
    assert_accessible(tablet)
    press(tablet, "15")
    says(tablet, "14 and 2 make how many?")
    assert tablet.locator(".working b").all_inner_texts() == ["4", "11", "14", "?"]
    press(tablet, "16")
    says(tablet, "adds up Yellow's cards")
    assert "That's right!" in box.log
    press(tablet, "Let the box add up")
    says(tablet, "Well done")


def test_a_lost_phone_gives_up_its_seat_but_not_its_hand(serve, visit):
    box = serve('[cards.seats.blue]\nbot = "sound"\n')  # the box starts with Kitty Cat
    lost, spare = (visit(f"{box.url}/cards/") for _ in range(2))
    press(lost, "Play cards instead", "Sit at red")
    says(lost, "On this screen")
    press(lost, "Deal", "Look")
    says(lost, "Remember them")
    lost.close()
    says(spare, "Round 1 of 3")
    assert box.post("seats/free", {"player": "red"})[0] == 409
    press(spare, "More", "Deal this round again", "Yes", "Sit as Red", "Next round", "Look")
    says(spare, "Remember them")
    assert {
        s["public"]["deal"] for s in scenes(spare) if s["private"].get("red", {}).get("lifted")
    } == {2}


def test_the_scorekeeper_and_its_voice(serve, visit):
    box = serve("", ("cards", "--players", "2"))
    phone = visit(f"{box.url}/cards/")
    press(phone, "Rules")
    phone.get_by_label("Rounds", exact=True).fill("1")
    phone.get_by_label("We have real cards").check()
    press(phone, "Save", "Speak on this device")
    phone.wait_for_selector('#sound[aria-pressed="true"]')
    press(phone, "Deal", "1, a cat", "9, a rat", "Undo", "2, a cat", "3, a cat", "4, a cat")
    says(phone, re.compile("Tap the cards of.*Yellow"))
    assert_accessible(phone)
    press(phone, *["5, a rat"] * 4)
    says(phone, "Well done, Red!")
    assert phone.locator(".total").all_inner_texts() == ["= 10", "= 20"]
    spoken = [event["words"] for event in phone.events if event["type"] == "speak"]
    assert spoken[-1] == ["fx_win", {"name": None, "seat": "red"}, "cards_wins"]
