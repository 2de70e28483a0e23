"""The Wi-Fi page and the power routes of an installed box, at phone size."""

import json

import pytest

from tests.systemd.air import GRANS, HOME, Air
from tests.web.fixtures import assert_accessible, browser, fill, serve, tap, visit  # noqa: F401
from tests.web.served import NETWORK_NAME, eventually

GRAN = "Gran's: café"
ODD = "<b>Wwwwwwwwwwwwwwwwwwwwwwwww</b>"


@pytest.fixture
def air(tmp_path, monkeypatch):
    monkeypatch.setenv("CATBOX_POWER_OFF", str(tmp_path / "power-off"))
    air = Air(tmp_path / "air", monkeypatch)
    school = {"password": "", "signal": 10, "security": "WPA2 802.1X"}
    air.set(active="home", networks={"Home": HOME, GRAN: GRANS, ODD: GRANS, "School": school})
    return air


@pytest.fixture
def box(air, serve):  # noqa: F811
    return serve(at=NETWORK_NAME)


def test_a_parent_moves_the_box_after_one_wrong_password(air, box, visit):  # noqa: F811
    from playwright.sync_api import expect

    code = json.loads((box.data / "web.json").read_text())["code"]
    page = visit(f"{box.network_url}/wifi#code={code}")
    expect(page.get_by_text("The box is on Home.")).to_be_visible()
    expect(page.get_by_role("button", name=ODD)).to_be_enabled()
    expect(page.get_by_role("button", name="School")).to_be_disabled()
    assert_accessible(page)

    def join(password):
        tap(page.get_by_role("button", name=GRAN))
        fill(page.get_by_label("Password"), password)
        tap(page.get_by_role("button", name="Join"))
        expect(page.get_by_text(f"Now join {GRAN} on this phone.")).to_be_visible()

    join("not the password")
    expect(page.get_by_text(f"{GRAN} did not accept the password.")).to_be_visible()
    join(GRANS["password"])
    expect(page.get_by_text(f"The box is on {GRAN}.")).to_be_visible()

    tap(page.get_by_role("button", name="Use it"))
    tap(page.get_by_role("dialog").get_by_role("button", name="Use it"))
    expect(page.get_by_text("The box is using its own Wi-Fi.")).to_be_visible()
    expect(page.get_by_text(air.profiles[air.active]["wifi-sec.psk"])).to_be_visible()


def test_only_a_device_with_control_sees_the_password_or_switches_off(box, tmp_path):
    watcher = box.post("devices", {"do": "make_key"}, key=box.own_key)[1]["key"]
    assert box.ask("GET", "/api/v1/wifi", key=watcher)[0] == 401
    for path, body in {"wifi/hotspot": {}, "wifi/scan": {}, "power": {"action": "off"}}.items():
        assert box.post(path, body, key=watcher)[0] == 401
    assert not (tmp_path / "power-off").exists()
    for action, file in {"restart": "restart", "off": "power-off"}.items():
        assert box.post("power", {"action": action}, key=box.own_key)[0] == 200
        eventually((tmp_path / file).exists)


def test_a_laptop_has_no_wifi_to_choose_and_cannot_be_switched_off(serve):  # noqa: F811
    laptop = serve()
    assert laptop.get("wifi") == {"radio": "none"}
    assert laptop.post("wifi/hotspot")[0] == laptop.post("power", {"action": "off"})[0] == 409
