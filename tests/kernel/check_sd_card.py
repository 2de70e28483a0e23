"""One box's life with nobody logged in, from Imager's card on. Each check follows from the last.

cloud-init, NetworkManager, wpa_supplicant and polkit are real, and the radios are mac80211_hwsim.
"""

import json
import re

import pytest

from tests.kernel import new_pi
from tests.kernel.machine import Machine
from tests.kernel.play import NEW_GAME, check_throw, stored, tap

MICE = ("red", "blue")
STEPS = ["red", "bowl", "blue"]
GRANS = ("Gran's: café", "tea & \\biscuits")
LONG = 1500  # seconds in the guest
OWN = "http://10.42.0.1:8228"
ENDS = "All done|gone back|another time|Oh dear"
# As a service, it ruins the journal and the settings. The first time it then hangs.
BROKEN = """
import os, pathlib, time
if "NOTIFY_SOCKET" in os.environ:
    for ruined in ("/var/lib/catbox/catbox.db", "/etc/catbox/catbox.toml"):
        pathlib.Path(ruined).write_text("ruined")
    tried = pathlib.Path("/var/cache/catbox/tried")
    first = not tried.exists()
    tried.touch()
    os.sync()
    print("I have ruined it", flush=True)
    time.sleep(80 * first)
    raise SystemExit(1)
"""


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    card = new_pi.BootPartition(tmp_path_factory.mktemp("card"))
    machine = Machine(new_pi.root_partition(), card)
    yield machine
    machine.cut_power()
    machine.disk.unlink()


def hear(pi, pattern):
    return pi.do("hear", pattern=pattern, patience=LONG)


def update(pi, addition):
    pi.sh("runuser -u catbox touch /run/catbox/power-off")
    assert pi.last_words() == "reboot: Power down"
    assert "keep any games" in pi.boot_partition.put_in_a_laptop(addition)
    pi.power_on()
    hear(pi, "I am updating")


def version(pi):
    return pi.sh("tail -n 1 /opt/catbox/current/lib/*/site-packages/catbox/__init__.py").strip()


def belongings(pi):
    return stored(pi), pi.sh("cat /etc/catbox/catbox.toml /var/lib/catbox/hotspot.json")


def phone_joins_the_box(pi):
    hotspot = json.loads(pi.sh("cat /var/lib/catbox/hotspot.json"))
    return pi.do("phone_joins", name=f"catbox-{hotspot['number']}", password=hotspot["password"])


class Phone:
    def __init__(self, pi, url):
        self._pi, self.url, self._key = pi, url, ""
        code = json.loads(pi.sh("cat /var/lib/catbox/web.json"))["code"]
        self._key = self.ask("unlock", code=code)["key"]

    def ask(self, path, **body):
        sent = json.dumps(body) if body else None
        url = f"{self.url}/api/v1/{path}"
        status, text = self._pi.do("phone_fetches", url=url, body=sent, key=self._key)
        assert status == 200, text
        return json.loads(text)


def test_a_new_card_installs_itself_through_a_lost_network_and_a_pulled_plug(pi):
    pi.boot_partition.put_in_a_laptop()
    pi.power_on()
    assert pi.do("loudest", seconds=1) > 3000
    hear(pi, "setting myself up")
    hear(pi, "can't reach the internet")
    pi.do("switch", part="internet", on=True)
    pi.sh("until grep 'unpacked espeak' /var/log/dpkg.log; do sleep 0.2; done; sync")
    pi.cut_power()
    pi.power_on()
    assert "All done" in hear(pi, ENDS)
    hear(pi, NEW_GAME)
    hear(pi, r"go to 192\.168\.1\.\d+:8228")
    assert pi.sh("hostname; who; id -un mum") == "kitchen\nmum\n"
    assert pi.sh("ls /boot/firmware/catbox/*.whl 2> /dev/null || true") == ""
    assert "without them" in pi.sh("cat /boot/firmware/catbox/last-install.txt")


def test_it_plays(pi):
    pi.do("sit_down", mice=MICE)
    truth = pi.do("throw", steps=STEPS)
    tap(pi, "start", "Paused")
    check_throw(stored(pi)["throws"][0], truth, MICE)


def test_the_same_command_updates_it_with_no_internet(pi):
    before = belongings(pi)
    pi.do("switch", part="internet", on=False)
    update(pi, "# the second version\n")
    assert "All done" in hear(pi, ENDS)
    hear(pi, "We did not finish")
    assert (version(pi), belongings(pi)) == ("# the second version", before)
    assert len(pi.sh("ls /opt/catbox/releases").split()) == 1


def test_a_broken_update_is_undone_even_if_the_plug_is_pulled_in_the_middle(pi):
    before = belongings(pi)
    update(pi, BROKEN)
    hear(pi, "I have ruined it")
    pi.cut_power()
    pi.power_on()
    assert "gone back" in hear(pi, ENDS)
    hear(pi, "We did not finish")
    assert (version(pi), belongings(pi)) == ("# the second version", before)
    assert pi.sh("ls /opt/catbox") == "current\nreleases\n"


def test_with_home_gone_it_makes_its_own_wifi_and_a_phone_opens_the_pages(pi):
    pi.do("switch", part="home", on=False)
    assert "10.42.0.1:8228" in hear(pi, "my own Wi-Fi")
    routes = phone_joins_the_box(pi)
    assert "10.42.0.0/24" in routes and "default" not in routes
    status, page = pi.do("phone_fetches", url=f"{OWN}/")
    assert status == 200 and "<!doctype html>" in page.lower()
    assert pi.do("phone_fetches", url=f"{OWN}/api/v1/wifi")[0] == 401
    assert [each["name"] for each in Phone(pi, OWN).ask("wifi")["networks"]] == [GRANS[0]]


def test_a_wrong_password_brings_the_hotspot_back_and_the_right_one_moves_the_box(pi):
    phone = Phone(pi, OWN)
    phone.ask("wifi/join", name=GRANS[0], password="not the password")
    assert "did not accept the password" in hear(pi, "my own Wi-Fi")
    phone_joins_the_box(pi)
    assert phone.ask("wifi")["problem"] == {"network": GRANS[0], "why": "wrong_password"}

    phone.ask("wifi/join", name=GRANS[0], password=GRANS[1])
    phone.url = "http://" + re.search(r"192\.168\.2\.\d+:8228", hear(pi, "I have joined"))[0]
    pi.do("phone_joins", name=GRANS[0], password=GRANS[1])
    assert phone.ask("wifi")["network"] == GRANS[0]

    phone.ask("power", action="restart")
    assert pi.last_words() == "reboot: Restarting system"
    pi.power_on()
    pi.sh("until ip address show wlan0 | grep 192.168.2; do sleep 1; done")


def test_it_goes_home_by_itself_once_home_is_back(pi):
    pi.do("switch", part="gran", on=False)
    hear(pi, "my own Wi-Fi")
    pi.do("switch", part="home", on=True)
    pi.sh("until iw dev wlan0 link | grep 'SSID: Home'; do sleep 5; done")


def test_the_buttons_ask_for_its_own_wifi(pi):
    pi.do("forget_what_was_said")
    for _ in range(10):
        if "Wi-Fi" in tap(pi, "pick", r"\w"):
            break
    tap(pi, "start", "my own Wi-Fi")
    assert "10.42.0.0/24" in phone_joins_the_box(pi)


def test_the_service_has_no_other_power_over_the_network(pi):
    rights = pi.sh("runuser -u catbox -- nmcli --terse general permissions").split()
    granted = {each.removesuffix(":yes") for each in rights if each.endswith(":yes")}
    assert {each.removeprefix("org.freedesktop.NetworkManager.") for each in granted} == {
        *("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
    }
