"""Whole matches in Chromium, against a real catbox process."""

import json
import re

from msgspec import convert

from catbox.games.cards.rules.events import Saw
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.record import Page
from catbox.games.cards.rules.settings import COLOURS, CardRules, Seat
from tests.games.cards.browsing import SEED, TABLET, Seated, button, faces, press, says, shows, tap
from tests.web.fixtures import PHONE, TV, assert_accessible, assert_fits_in_motion, tap_twice
from tests.web.relay import Relay
from tests.web.served import eventually

SWAP_FIRST = "43"  # with six players, the top of the pile
FAULTS_OF_LAYOUT = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const covers = (one, other) => {
    const [a, b] = [one, other].map((node) => node.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  };
  return [
    ...all(".tag bdi").filter((name) => name.scrollWidth > name.clientWidth + 1),
    ...all(".spot > .art").filter((bulb) =>
      all(".hand .spot").some((card) => card !== bulb.parentNode && covers(bulb, card))),
    ...all(".total, .score").filter((badge) => all(".spot").some((card) => covers(badge, card))),
  ].map((node) => node.textContent);
}"""
COUNT_FLIGHTS = """() => {
  window.flights = 0;
  new MutationObserver((changes) => {
    flights += changes.filter((change) => change.addedNodes[0]?.className === "flier").length;
  }).observe(document.body, { childList: true });
}"""


def scenes(page):
    page.evaluate("0")  # lets Playwright hand over the frames that it has gathered
    return [event for event in page.events if event["type"] == "scene"]


def test_a_match_on_a_tv_and_three_phones_through_a_reload_and_a_restart(host, visit, still):
    box = host("[cards]\nrounds = 2\n", ("cards", "--seed", SEED))
    tv = visit(box.watching_link("/cards/tv"), TV)
    link = f"{box.network_url}/cards/#code={box.code}"
    phones = {colour: still(link, PHONE) for colour in ("red", "yellow", "green")}
    red, yellow, green = phones.values()
    for colour, phone in phones.items():
        press(phone, f"Sit at {colour}")
        says(phone, "On this screen")
    press(red, "Red: choose who sits here")
    red.get_by_label("New name").fill("<b>Mum</b>")
    assert_accessible(red)
    press(red, "Add")
    says(tv, "<b>Mum</b>")
    press(green, "Change Green")
    green.get_by_label("Gets hints").check()
    press(green, "Save")
    assert_accessible(tv)
    assert_accessible(yellow)

    press(red, "Deal")
    tap_twice(button(red, "Look"))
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
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")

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


def test_one_tablet_passed_round_by_keyboard_with_reduced_motion(host, still):
    settings = "[cards]\nrounds = 1\ntwo_by_two = true\n[cards.seats.green]\nadds_up = true\n"
    box = host(settings, ("cards", "--seed", SEED))
    tablet = still(f"{box.url}/cards/", TABLET)
    press(tablet, "Sit at red", "That's me, Green", "Add a bot at yellow")
    says(tablet, "Forgetful bot")
    tablet.get_by_text("On this screen").nth(1).wait_for()

    def enter(focused):
        tablet.wait_for_selector(f"{focused}:focus")
        tablet.keyboard.press("Shift")  # any other key shows that this is no double press
        tablet.keyboard.press("Enter")

    button(tablet, "Deal").focus()
    enter(":has-text('Deal')")
    for name, cards in (
        ("Red", {"red0": "9", "red3": "2"}),
        ("Green", {"green0": "8", "green3": "9"}),
    ):
        says(tablet, f"Pass it to {name}")
        assert faces(tablet) == {}
        enter(f':has-text("I\'m {name}")')
        enter(f'[data-spot="{name.lower()}0"]')
        says(tablet, "Remember them, then tap the tick")
        assert faces(tablet) == cards
        enter(':has-text("Got it")')
    enter(':has-text("I\'m Red")')
    tablet.wait_for_selector('[data-spot="pile"]:focus')
    tablet.keyboard.press("Tab")
    enter('[aria-label="The discards: 4, a cat"]')
    button(tablet, "Red's first card: face down").focus()
    enter('[data-spot="red0"]')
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


def test_a_shared_tablet_shows_nothing_between_turns_and_hands_over_the_chosen_seat(host, still):
    seats = '[cards.seats.red]\nouter = "any_time"\n[cards.seats.yellow]\n[cards.seats.green]\n'
    box = host(seats, ("cards", "--seed", SEED))
    tablet, phone = still(f"{box.url}/cards/", TABLET), still(f"{box.url}/cards/")
    press(tablet, *(f"That's me, {name}" for name in ("Red", "Yellow", "Green")), "Deal")
    for name in ("Red", "Yellow", "Green"):
        press(tablet, f"I'm {name}", "Look", "Got it")
    press(tablet, "I'm Red")
    tap(tablet, "pile")
    shows(tablet, "drawn", "peek")
    press(tablet, "More", "Hand over Red's seat")
    says(tablet, "Red has a card up")
    assert "409" in tablet.errors.pop()
    press(tablet, "More", "Hand over Yellow's seat")
    press(phone, "Sit as Yellow")
    assert button(phone, "Sit as Red").count() == 0
    assert button(tablet, "Look").count() == 1
    press(tablet, "Throw", "Done")
    tap(phone, "pile")
    shows(tablet, "drawn", "back")
    assert button(tablet, "Look").count() == 0
    tablet.click('[data-spot="red0"]', force=True)

    phone.close()
    says(tablet, "Sit as Yellow")
    assert faces(tablet) == {}
    assert box.post("seats/free", {"player": "yellow"})[0] == 409
    press(tablet, "Sit as Yellow", "Deal again", "Next round")
    for name in ("Red", "Yellow"):
        press(tablet, f"I'm {name}", "Look", "Got it")
    yellows = [(s["public"]["deal"], s["private"].get("yellow", {})) for s in scenes(tablet)]
    assert not any(deal == 1 and mine.get("drawn") for deal, mine in yellows)


def test_a_tablet_that_hands_over_all_seats_but_one_still_asks_who_has_it(host, still):
    box = host("[cards.seats.red]\n[cards.seats.yellow]\n", ("cards", "--seed", SEED))
    tablet = still(f"{box.url}/cards/", TABLET)
    press(tablet, "That's me, Red", "That's me, Yellow", "Deal")
    press(tablet, "I'm Red", "Look", "Got it", "I'm Yellow", "Look", "Got it", "I'm Red")
    tap(tablet, "pile")
    face_up = tablet.locator('[data-spot="drawn"]:not([data-card="back"], [data-card="none"])')
    face_up.wait_for()
    tablet.reload()
    press(tablet, "More", "Hand over Yellow's seat")
    says(tablet, "Yellow's seat is free")
    tablet.reload()
    says(tablet, "Pass it to Red")
    shows(tablet, "drawn", "back")
    press(tablet, "I'm Red")
    face_up.wait_for()
    tablet.reload()
    face_up.wait_for()  # now it is Red's own


def test_real_cards_tapped_briskly_all_count_and_a_match_is_mended_afterwards(host, still):
    box = host("[cards]\nrounds = 1\n", ("cards", "--real", "--players", "3"))
    box.command("start", "cards")
    with Relay(box.port) as wifi:
        phone = still(f"{wifi.url}/cards/")
        says(phone, "Tap the cards of")
        wifi.hold()  # so that the second hand is typed before the first has been answered
        for card in (9, 9, 3, 2, 2, 2, 7, 7, 5, 5):
            phone.locator(".keys button").nth(card).tap()
        wifi.release()
        eventually(lambda: box.view["awaited"] == ["green"])
        phone.reload()
        press(phone, "0, a cat", "1, a cat", "Players")
        says(phone, "1 round, real cards")
        box.restart()
        press(phone, "Mend the last match", "Mend Red's hand of round 1: 9 9 3 2")
        press(phone, "Place 1: take back the 9", "Place 2: take back the 9", *["0, a cat"] * 2)
        says(phone, "Well done, Red!")
        assert [player["score"] for player in box.view["players"]] == [5, 18, 11]
        phone.goto("about:blank")


def test_the_box_keeps_a_seat_with_its_holder_while_a_card_is_up(host):
    seats = "[cards.seats.red]\n[cards.seats.yellow]\n[cards.seats.green]\n"
    box = host(seats, ("cards", "--seed", SEED))
    box.command("start", "cards")
    red, yellow, green = (Seated(box, colour) for colour in COLOURS[:3])

    def refusal():
        status, body = box.post("seats/free", {"player": "red", "token": red.token})
        return body["error"] if status == 409 else None

    red.plays("look")
    assert "Finish the look" in refusal()
    red.plays("hide")
    yellow.plays("look", "hide")
    green.plays("look", "hide")
    red.plays("draw")
    assert "Finish the turn" in refusal()
    box.restart()
    assert "Finish the turn" in refusal()
    box.command("start", "cards")
    red.plays("peek", slot=1)
    assert "Finish the turn" in refusal()
    assert box.post("seats/claim", {"player": "red"})[0] == 409
    red.plays("done")
    assert refusal() is None
    assert box.post("seats/claim", {"player": "red"})[0] == 200


def test_two_by_two_the_hints_bulb_lies_on_no_other_card(host, still):
    settings = "[cards]\ntwo_by_two = true\n[cards.seats.red]\nhints = true\n"
    box = host(f"{settings}[cards.seats.yellow]\n[cards.seats.green]\n", ("cards", "--seed", SEED))
    phone = still(f"{box.url}/cards/")
    press(phone, "That's me, Red", "Deal", "Look", "Got it")
    for colour in ("yellow", "green"):
        Seated(box, colour).plays("look", "hide")
    tap(phone, "pile")
    shows(phone, "drawn", "peek")
    press(phone, "Hint")
    phone.wait_for_selector(':is([data-spot="red1"], [data-spot="red2"]) > .art')
    assert phone.evaluate(FAULTS_OF_LAYOUT) == []


def test_two_forms_do_not_undo_each_other(host, still):
    box = host("[cards.seats.red]\n", ("cards",))
    phone = still(f"{box.url}/cards/")
    press(phone, "Rules")
    phone.get_by_label("Rounds", exact=True).fill("2-00")
    box.command("setup", "cards", rules={"pile_only": True})
    press(phone, "Save")
    says(phone, "Rounds: type a whole number from 1 to 100")
    phone.get_by_label("Rounds", exact=True).fill("5")
    press(phone, "Save")
    says(phone, "5 rounds, pile only")

    press(phone, "Change Red")
    phone.get_by_label("Gets hints").check()
    box.command("sit", "cards", colour="red", name="Dad")
    says(phone, "Dad")
    press(phone, "Save")
    says(phone, "Red has left that seat")
    assert not box.view["players"][0]["seat"]["hints"]


def test_a_family_keeps_the_score_of_real_cards_through_a_switch_and_a_restart(host, still):
    box = host()  # it starts with Kitty Cat
    for name in ("Mum", "Tom"):
        box.post("family", {"do": "add", "name": name})
    phone = still(f"{box.url}/cards/")
    press(phone, "Play cards instead", "Mum", "Tom", "Rules")
    phone.get_by_label("Rounds", exact=True).fill("1")
    phone.get_by_label("We have real cards").check()
    press(phone, "Save", "Speak on this device")
    phone.wait_for_selector('#sound[aria-pressed="true"]')
    press(phone, "Deal", "1, a cat", "9, a rat", "Place 2: take back the 9")
    press(phone, "2, a cat", "3, a cat", "4, a cat")
    says(phone, re.compile("Tap the cards of.*Tom"))
    assert_accessible(phone)

    box.post("host", {"game": "kitty"})
    press(phone, "Play cards instead", "Carry on")
    says(phone, re.compile("Tap the cards of.*Tom"))
    box.restart()
    press(phone, "Carry on", *["5, a rat"] * 4)
    says(phone, "Well done, Mum!")
    assert phone.locator(".total").all_inner_texts() == ["= 10", "= 20"]
    spoken = [event["words"] for event in phone.events if event["type"] == "speak"]
    mum = {"name": "Mum", "seat": "red", "person": box.view["players"][0]["person"]}
    assert spoken[-1] == ["fx_win", mum, "cards_wins"]

    box.restart()
    says(phone, "1 round, real cards")
    assert [player["name"] for player in box.view["players"]] == ["Mum", "Tom"]


def test_six_long_names_fit_a_small_phone_and_a_tv(host, still):
    names = ("Alexander", "Alexandra", "Maximiliana-Wilhelmina X", "Bartholomew", "Jo", "Grandmama")
    seats = zip(COLOURS, names, strict=True)
    settings = "".join(f'[cards.seats.{colour}]\nname = "{name}"\n' for colour, name in seats)
    box = host(f"[cards]\nrounds = 1\n{settings}", ("cards", "--seed", SWAP_FIRST))
    phone, tv = still(f"{box.url}/cards/"), still(f"{box.url}/cards/tv", TV)
    small_tv = still(f"{box.url}/cards/tv", PHONE)
    says(small_tv, "Grandmama")
    assert_fits_in_motion(small_tv)
    small_tv.close()
    press(phone, "That's me, Alexander", "Deal", "Look", "Got it")
    for colour in COLOURS[1:]:
        Seated(box, colour).plays("look", "hide")
    tap(phone, "pile", "red1")
    targets = phone.locator('.far .spot[aria-disabled="false"]').all()
    assert len(targets) == 20
    assert min(target.bounding_box()["width"] for target in targets) >= 44
    tap(phone, "white0")
    button(phone, "Done").wait_for()
    assert phone.evaluate(FAULTS_OF_LAYOUT) == []

    box.command("leave", "cards")
    box.command("setup", "cards", rules={"rounds": 1, "real_cards": True, "two_by_two": True})
    box.command("start", "cards")
    for colour in COLOURS:
        box.command("hand", "cards", colour=colour, cards=[1, 2, 3, 4])
    for page in (phone, tv):
        page.get_by_text("A shared win!").wait_for(state="visible")
        assert page.evaluate(FAULTS_OF_LAYOUT) == []
        assert_accessible(page)
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for page in (phone, tv):
        assert_fits_in_motion(page)
