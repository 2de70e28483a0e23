"""A party as its grown-up meets it: a phone, the TV and the printer."""

import io

import pytest

from tests.games.kitty.party.boxes import PartyBox, hurry
from tests.web.fixtures import TV, assert_accessible, fill, tap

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


def test_a_party_from_the_class_list_to_the_certificates(box, visit):
    phone, tv = visit(f"{box.url}/party/"), visit(f"{box.url}/party/tv", TV)
    file = {"name": "2B.csv", "mimeType": "text/csv", "buffer": REGISTER.encode("cp1252")}
    phone.locator("#file").set_input_files(file)
    expect(tv.locator(".welcome bdi")).to_have_text(["Zoë", "Ava S", "Ava L", "Ben"])
    add(phone, "Smith,Ada\nLi,Ben")
    expect(phone.locator("#problem")).to_contain_text("Put one child on each line")
    expect(phone.locator("#names")).to_have_value("Smith,Ada\nLi,Ben")
    phone.errors.clear()
    add(phone, f"<b>Cy</b>, محمد, Łucja, {NO_FONT}, Oops")
    tap(phone.get_by_role("button", name="Oops: Remove"))
    fill(phone.get_by_label("Minutes you have"), "8")
    phone.keyboard.press("Tab")
    expect(phone.locator("#forecast")).to_contain_text("8 children on 1 mat. 1 heat each")
    assert_accessible(phone)

    tap(phone.get_by_role("button", name="Start the party"))
    expect(tv.get_by_role("heading", name="On now")).to_be_visible()
    expect(tv.locator(".waiting li")).to_have_count(4)
    expect(tv.locator("#table li")).to_have_count(4)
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

    phone.go_back()
    tap(phone.get_by_role("button", name="Forget the guests"))
    tap(phone.get_by_role("dialog").get_by_role("button", name="Forget the guests"))
    expect(tv.get_by_role("heading")).to_have_text(["No party yet"])


def test_the_network_may_watch_but_not_steer_or_take_the_full_names(serve):
    box = serve()
    long_list = "Name,Notes\n" + "".join(f"Child{n},{'x' * 200}\n" for n in range(200))
    assert len(box.post("party/names", long_list.encode())[1]["added"]) == 200
    assert box.post("party/names", b"One more")[0] == 409
    assert box.post("party/names", b"a\n" * 200_000)[0] == 413
    for method, path, status in (
        ("GET", "", 200),
        ("POST", "", 401),
        ("POST", "/names", 401),
        ("GET", "/results.csv", 401),
        ("GET", "/certificates", 401),
    ):
        assert box.ask(method, f"/api/v1/party{path}", network=True)[0] == status
