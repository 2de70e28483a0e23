"""A party in the made-up language: what is said and shown follows it, and nothing else does."""

import re

import pytest
from msgspec import json

from catbox import locales
from catbox.core.cues import Say
from catbox.games.kitty.party import commands
from catbox.games.kitty.party.awards import certificates, results_csv
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.messages import Report, Tally
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.storage import Store
from catbox.games.kitty.party.view import view_of
from catbox.journal.items import JournalItems
from tests.games.kitty.party.hall import Hall
from tests.games.kitty.party.test_standings import party_of
from tests.locales.made_up import CODE, english_in, made_up, prelude
from tests.web.fixtures import TV, assert_no_english, fill, tap

EVERY_AWARD = {
    "C0": Tally(130, escapes=2, quickest_ms=250, faults=1),
    "C1": Tally(120, escapes=5, quickest_ms=400, faults=1),
    "C2": Tally(110, catches=4, faults=1),
    "C3": Tally(90, stills=2, faults=1),
    "C4": Tally(80, escapes=1),
    "C5": Tally(50),
}


def finished_party():
    return party_of(EVERY_AWARD, final={"C0": 4, "C1": 3, "C2": 2, "C3": 1}, absent=["C6"])


def test_a_whole_party_is_spoken_in_it_and_stored_without_it(switch_on, made_up_language):
    room = switch_on(language=CODE).begin("小明, 小红, Ζωή", minutes=5)
    room.finish()
    room.wait(15)
    said = " ".join(cue.text for cue in room.heard(Say))
    assert english_in(said, "Mum", "Tom") == []
    assert all(made_up(words) in said for words in ("Next heat!", "And the champion is"))
    items = JournalItems(room.data)
    stored = b"".join([*map(items.get, items.keys("party")), room.output.shown.view]).decode()
    assert "小明" in stored and not re.search("[\u0400-\u04ff]", stored)


def test_every_certificate_is_in_it_and_the_results_are_not(made_up_language):
    party = finished_party()
    found, results = certificates(party).values(), results_csv(party)
    assert len({each.title for each in found}) == 7
    assert english_in(" ".join(f"{c.title} {c.reason} {c.honour}" for c in found)) == []
    locales.speak("en")
    assert results == results_csv(party)


def states():
    """Views of a party, each with words that only it puts on the host's page and on the TV."""
    hall = Hall(24, mats=3)
    early = Host(Party("early", hall.party.rows))
    yield view_of(early), "Waiting for a mat to join.", "The party is about to begin"
    early.hear({"m0": Report("early")})
    yield view_of(early), "each and a final", "The party is about to begin"
    early.obey(commands.Plan(minutes=1))
    yield view_of(early), "Allow more time", "The party is about to begin"
    hall.finish("m0")
    hall.host.obey(commands.Leave(hall.begin("m1").seats["red"]))
    hall.host.reports = {"m0": Report(state="busy"), "m1": Report()}
    yield view_of(hall.host), "is out of touch", "On now"
    hall.play(until=lambda ticket: ticket.final)
    yield view_of(hall.host), "Is back", "The final"
    hall.play()
    yield view_of(hall.host), "Save the results", "After the heats"


@pytest.fixture
def box(serve, tmp_path, made_up_folder):
    (data := tmp_path / "box0" / "data").mkdir(parents=True)
    stored = Store(JournalItems(data))
    stored.state.party = finished_party()
    stored.state.party.mats = ["m"]
    stored.save()
    return serve(f'language = "{CODE}"\n', prelude=prelude(made_up_folder))


def shows(page, english):
    page.get_by_text(made_up(english)).locator("visible=true").first.wait_for()
    assert_no_english(page)


def go_through(page, views, words):
    """Several mats would take several boxes, so the page is handed the views that they give."""
    asked = []
    page.route("**/api/v1/party*", lambda route: asked.append(route))
    page.reload()
    for version, view in enumerate(views):
        while len(asked) <= version:
            page.wait_for_timeout(20)
        asked[version].fulfill(
            body=json.encode({"version": version, "party": view, "language": CODE})
        )
        shows(page, words[version])
    page.unroute_all(behavior="ignoreErrors")


def test_the_pages_have_no_english_in_any_state(box, visit):
    phone = visit(f"{box.url}/party/certificates")
    shows(phone, "Signed, the Cat")
    phone.goto(f"{box.url}/party/")
    tap(phone.get_by_role("button", name=made_up("Forget the guests")))
    shows(phone, "Forget this party?")
    tap(phone.get_by_role("dialog").get_by_role("button", name=made_up("Forget the guests")))
    tv = visit(f"{box.url}/party/tv", TV)
    shows(tv, "No party yet")
    for names, answer in (("小明\n小明", "add an initial"), ("小红\n123", "See the list")):
        fill(phone.locator("#names"), names)
        tap(phone.locator("#add .go"))
        shows(phone, answer)
    tap(phone.locator(".left-out button").first)
    shows(phone, "Name on the certificate")

    views, on_phone, on_tv = zip(*states(), strict=True)
    go_through(phone, views, on_phone)
    go_through(tv, views, on_tv)
