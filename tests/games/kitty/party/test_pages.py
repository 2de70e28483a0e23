"""A party as its grown-up meets it: a phone, the TV and the printer."""

import io
import shutil

import pytest

from catbox.devices.mqtt.settings import plain_secret
from tests.games.kitty.party.boxes import PartyBox, hurry
from tests.games.kitty.party.room import RELEASED
from tests.web.fixtures import TV, assert_accessible, fill, tap
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api").expect
pypdf = pytest.importorskip("pypdf")

REGISTER = "Class 2B;;\r\nSurname;Forename;Notes\r\n" + "".join(
    f"{last};{first};{'likes mice ' * 300}\r\n"
    for first, last in [("Zoë", "O'Neil"), ("Ava", "Smith"), ("Ava", "Li"), ("Ben", "Wu")]
)
NO_FONT = "Ab\U0010fff0"  # for private use, so that no system has a font for it


@pytest.fixture
def box(tmp_path):
    started = PartyBox(tmp_path / "box", prelude=hurry(10))
    yield started
    started.kill()


def add(page, names):
    page.get_by_role("textbox").first.fill(names)
    tap(page.get_by_role("button", name="Add"))


def confirm(page, words, button=None):
    tap(page.get_by_role("button", name=button or words, exact=True))
    tap(page.get_by_role("dialog").get_by_role("button", name=words))


def change(page, row, tick=None, **fields):
    tap(page.locator("#lists").get_by_role("button", name=row))
    dialog = page.get_by_role("dialog")
    for name, text in fields.items():
        fill(dialog.locator(f"[name={name}]"), text)
    if tick:
        tap(dialog.get_by_label(tick))
    tap(dialog.get_by_role("button", name="Save"))
    expect(dialog).to_have_count(0)


def test_a_party_from_the_class_list_to_the_certificates(box, visit):
    phone, tv = visit(f"{box.url}/party/"), visit(f"{box.url}/party/tv", TV)
    file = {"name": "2B.csv", "mimeType": "text/csv", "buffer": REGISTER.encode("cp1252")}
    phone.locator("#file").set_input_files(file)
    expect(tv.locator(".welcome bdi")).to_have_text(["Zoë", "Ava S", "Ava L", "Ben"])
    expect(phone.locator("#lists .problem")).to_contain_text("CSV UTF-8")
    add(phone, f"<b>Cy</b>\nمحمد\nŁucja\n{NO_FONT}")
    fill(phone.get_by_label("Minutes you have"), "8")
    phone.keyboard.press("Tab")
    expect(phone.locator("#forecast")).to_contain_text("8 children on 1 mat. 1 heat each")
    assert_accessible(phone)

    tap(phone.get_by_role("button", name="Start the party"))
    expect(tv.get_by_role("heading", name="On now")).to_be_visible()
    expect(tv.locator(".waiting li")).to_have_count(4)
    expect(tv.locator("#table li")).to_have_count(4)
    expect(tv.get_by_role("heading", name="Next: the final!")).to_be_visible()
    for page in (phone, tv):
        assert_accessible(page)

    podium = box.until(lambda party: party["phase"] == "over")["podium"]
    expect(tv.locator(".podium bdi")).to_have_text([each["name"] for each in podium])
    with phone.expect_download() as download:
        tap(phone.get_by_role("button", name="Save the results"))
    assert "Zoë O'Neil" in download.value.path().read_text("utf-8-sig")

    tap(phone.get_by_role("link", name="Certificates"))
    expect(phone.locator("#warning")).to_contain_text(f"on page 8 ({NO_FONT}), so")
    assert_accessible(phone)
    for paper in ("A4", "Letter"):
        sheets = pypdf.PdfReader(io.BytesIO(phone.pdf(format=paper))).pages
        texts = [" ".join(sheet.extract_text().split()) for sheet in sheets]
        assert len(texts) == 8 and all("Signed, the Cat" in text for text in texts)
        assert "Zoë O'Neil" in texts[0] and "<b>Cy</b>" in texts[4] and "Ab" not in texts[7]

    host = visit(f"{box.url}/party/")
    box.ask("party", {"do": "forget_child", "name": "Zoë"})
    expect(phone.locator(".certificate")).to_have_count(7)
    for page in (phone, tv, host):
        expect(page.locator("body")).to_contain_text("Łucja")
        expect(page.locator("body")).not_to_contain_text("Zoë")
    confirm(host, "Forget the guests")
    expect(tv.get_by_role("heading")).to_have_text(["No party yet"])
    for page in (phone, tv, host):
        expect(page.locator("body")).not_to_contain_text("Łucja")


def test_a_list_is_shown_as_it_was_read_and_put_right_even_in_mid_party(serve, visit):
    box = serve()
    phone = visit(f"{box.url}/party/")
    add(phone, "Marlow,Ada\nOkafor,Ben\nTotal,Cy\nTeacher,Miss")
    expect(phone.locator("#problem")).to_have_text("1 row was left out. See the list.")
    expect(phone.locator(".left-out")).to_contain_text("does not look like a child's name")
    change(phone, "Left out", "Plays at the party")
    phone.get_by_label("Column 1").select_option("Surname")
    expect(phone.locator("#lists tbody th").first).to_have_text("Marlow Ada")
    phone.get_by_label("Column 2").select_option("First name")
    change(phone, "Miss Teacher", "Plays at the party")
    spoken = phone.locator("#lists bdi.display")
    expect(spoken).to_have_text(["Ada", "Ben", "Cy"])
    assert_accessible(phone)

    fill(phone.locator("#names"), "Williams, Olivia")
    fill(phone.get_by_label("Minutes you have"), "20 mins")
    tap(phone.get_by_role("button", name="Start the party"))
    expect(phone.locator("#figures")).to_contain_text("type a whole number from 1 to 600")
    expect(spoken).to_have_text(["Ada", "Ben", "Cy", "Olivia"])
    assert box.get("party")["party"]["phase"] == "gathering"
    fill(phone.locator("#names"), "Di")
    fill(phone.get_by_label("Minutes you have"), "20")
    tap(phone.get_by_role("button", name="Start the party"))
    expect(phone.locator("#now li")).to_have_count(10)
    assert box.get("party")["party"]["minutes"] == 20

    tap(phone.locator("#lists summary"))
    change(phone, "Ada Marlow", "Little", spoken="Addie", printed="Adelaide Marlow")
    expect(phone.locator("#now li", has_text="Addie").first).to_contain_text("little")
    eventually(lambda: "Addie" in box.view["names"].values())
    assert box.get("party/certificates")[0]["name"] == "Adelaide Marlow"


def test_the_pages_tell_of_a_stopped_heat_a_child_who_has_gone_and_a_missed_heat(
    serve, visit, switch_on
):
    room = switch_on(RELEASED, bots=())  # one round has been played
    room.until(lambda: room.view.guests)
    assert room.party.heats[2].state == "called"
    room.put("red", "yellow", "green", "blue", "bowl")
    room.put("bowl", on=False)
    room.until(lambda: room.view.throw == 2)
    box = serve(QUICK)
    box.kill()
    shutil.rmtree(box.data)
    shutil.copytree(room.data, box.data, ignore=shutil.ignore_patterns("*.sock", "*-shm"))
    box.start()
    phone, tv = visit(f"{box.url}/party/"), visit(f"{box.url}/party/tv", TV)
    expect(tv.get_by_role("heading", name="Waiting to carry on")).to_be_visible()
    tap(phone.get_by_role("button", name="Carry on"))
    expect(tv.get_by_role("heading", name="On now")).to_be_visible()

    expect(tv.locator(".playing")).to_contain_text("Wilhelmina")
    confirm(phone, "Gone home", "Wilhelmina: Gone home")
    for page, heats in ((phone, "#now"), (tv, "#main")):
        expect(page.locator(heats)).not_to_contain_text("Wilhelmina")
    expect(tv.locator("#table li", has_text="Wilhelmina")).to_contain_text("Gone home")

    box.command("end")
    for page in (phone, tv):
        expect(page.locator(".standings li", has_text="Quentin")).to_contain_text("150*")
        expect(page.get_by_text("With 50 points, the middle score")).to_be_visible()


def test_guests_watch_this_party_and_nothing_else(serve, visit):
    box = serve()
    box.post("party/names", b"First name,Surname\nQuentin,Marlow\nXanthe,Okafor")
    phone, tv = visit(f"{box.url}/party/"), visit(box.watching_link("/party/tv"), TV)
    tap(phone.get_by_role("button", name="Let guests watch by phone"))
    tv.wait_for_function("() => document.querySelector('#invitation img')?.naturalWidth")
    link = box.get("party")["invitation"]
    guest, key = visit(link), link.partition("#pass=")[2]
    expect(guest.locator(".welcome bdi")).to_have_text(["Quentin", "Xanthe"])
    status, shown, _ = box.ask("GET", "/api/v1/party", key=key)
    assert status == 200 and "Okafor" not in str(shown) and shown["invitation"] is None
    for path in ("scene", "family", "party/lists", "party/certificates", "party/invitation.svg"):
        assert box.ask("GET", f"/api/v1/{path}", key=key)[0] == 401

    confirm(phone, "Forget the guests")
    expect(guest.locator("#knock")).to_be_visible()
    box.post("party/names", b"Ada\nBen")
    box.post("party", {"do": "invite"})
    assert box.ask("GET", "/api/v1/party", key=key)[0] == 401
    guest.errors[:] = [error for error in guest.errors if "401" not in error]


def test_a_service_shows_its_secret_to_the_host_alone_and_keeps_it(serve, visit, start_broker):
    box = serve(f'[mqtt]\nbroker = "127.0.0.1"\nport = {start_broker().port}\nparty = true\n')
    secret = box.get("party/lists")["secret"]
    assert plain_secret(secret) and secret not in str(box.get("party")) + box.log
    box.restart()
    expect(visit(f"{box.url}/party/").locator("#secret")).to_have_text(secret)


def test_a_screen_may_watch_but_not_steer_or_take_the_full_names(serve):
    box = serve()
    long_list = "Name,Notes\n" + "".join(f"Child{n},{'x' * 200}\n" for n in range(200))
    assert len(box.post("party/names", long_list.encode())[1]["added"]) == 200
    assert box.post("party/names", b"One more")[0] == 409
    assert box.post("party/names", b"a\n" * 131_000)[0] == 400
    assert box.post("party/names", b"a\n" * 200_000)[0] == 413
    assert box.ask("GET", "/api/v1/party", network=True)[0] == 401
    key = box.watching_key()
    for method, path, status in (
        ("GET", "", 200),
        ("POST", "", 401),
        ("POST", "/names", 401),
        ("GET", "/lists", 401),
        ("GET", "/results.csv", 401),
        ("GET", "/certificates", 401),
    ):
        assert box.ask(method, f"/api/v1/party{path}", key=key)[0] == status
