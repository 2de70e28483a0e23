"""The installed box stays within reach, on the virtual clock. tests/kernel has the real radio."""

import pytest
from msgspec import Struct

from catbox.app.wifi import Problem, Wifi
from catbox.core.cues import Say, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.lines import Line
from catbox.core.time import SECOND
from catbox.devices.wifi.hotspot import FILE, Hotspot, new_hotspot, stored_hotspot
from catbox.runtime.clock import VirtualClock
from catbox.runtime.loop import Box
from tests.systemd.air import GRANS, HOME, Air

OWN = Hotspot("0427", "900112233445")
GRAN = "Gran's: café"


class Phase(Struct):
    phase: str


class Room(Output):
    hears = (Say,)

    def __init__(self, **how):
        self.box, self.said = Box(VirtualClock(), None), []
        self.wifi = Wifi(self.box, OWN, lambda: Line("Go to 1.", ("address_is", 1)), **how)
        self.box.add_output(self.wifi)
        self.box.add_output(self)
        self.wait(1)

    def show(self, cue, now):
        self.said.append(cue)

    def wait(self, seconds):
        self.box.run(deadline=self.box.now + seconds * SECOND)

    def play(self, phase):
        self.box.cue(Scene("kitty", Phase(phase)))

    def join(self, name, password):
        self.said.clear()
        self.wifi.ask_to_join(name, password)
        self.wait(2)

    @property
    def words(self):
        return [word for cue in self.said for word in cue.words]


@pytest.fixture
def air(tmp_path, monkeypatch):
    return Air(tmp_path / "air", monkeypatch)


@pytest.fixture
def away(air):
    """A box that has made its own Wi-Fi."""
    room = Room()
    room.wait(70)
    return room


def test_after_a_minute_with_no_network_it_makes_its_own_and_says_how_to_join(air):
    room = Room()
    room.wait(55)
    assert air.on is None
    room.wait(10)
    assert air.on == "catbox-0427"
    assert air.profiles[air.active]["wifi-sec.psk"] == OWN.password
    assert room.words == [
        *("wifi_own", 0, 4, 2, 7),
        *("wifi_password", *map(int, OWN.password)),
        *("address_is", 1),
    ]
    assert OWN.password not in room.said[0].text
    assert [network.name for network in room.wifi.view.networks] == [GRAN]


@pytest.mark.parametrize(
    ("facts", "how"),
    [
        ({"cable": True}, {}),
        ({"active": "home"}, {}),
        ({"radio": "unavailable"}, {}),
        ({}, {"automatic": False}),
    ],
)
def test_it_makes_none_with_a_network_or_no_radio_or_when_told_not_to(air, facts, how):
    air.set(**facts)
    room = Room(**how)
    room.wait(90)
    assert air.on in (None, "Home") and not room.said


def test_the_minute_counts_from_when_the_network_was_lost(air):
    air.set(active="home")
    room = Room()
    room.wait(70)
    air.set(active=None)
    room.wait(45)
    assert air.on is None
    room.wait(25)
    assert air.on == OWN.name


def test_a_new_box_says_its_address_once_it_has_a_network(air):
    room = Room(is_new=True)
    air.set(active="home")
    room.wait(40)
    assert room.words == ["address_is", 1]


def test_the_password_is_not_read_out_over_a_game(air):
    room = Room()
    room.play("calling")
    room.wait(70)
    assert air.on == OWN.name and not room.said
    room.play("over")
    room.wait(2)
    assert "wifi_password" in room.words


def test_it_goes_home_by_itself_but_never_during_a_game(air, away):
    air.set(networks={"Home": HOME})
    away.play("paused")
    away.wait(12 * 60)
    assert (air.on, air.drops) == (OWN.name, 0)
    away.play("over")
    away.wait(15)
    assert air.on == "Home"


def test_between_games_a_phone_is_dropped_only_once_the_box_is_left_alone(air, away):
    air.set(networks={"Home": HOME}, phones=1)
    away.wait(8 * 60)
    assert (air.on, air.drops) == (OWN.name, 0)
    away.wait(90)
    assert air.on == "Home"


def test_a_changed_password_at_home_brings_the_hotspot_back_in_silence(air, away):
    air.set(networks={"Home": HOME | {"password": "a new one"}})
    away.said.clear()
    away.wait(190)
    assert (air.on, air.drops, away.said) == (OWN.name, 1, [])
    assert away.wifi.view.problem == Problem("Home", "wrong_password")
    away.join("Home", "a new one")
    assert [profile["wifi-sec.psk"] for profile in air.profiles.values()] == ["a new one"]


def test_a_hotspot_that_was_asked_for_stays_until_a_network_is_picked(air):
    air.set(active="home", networks={"Home": HOME})
    room = Room()
    room.wifi.ask_for_hotspot()
    room.wait(200)
    assert (air.on, air.drops) == (OWN.name, 0) and "wifi_password" in room.words
    room.join("Home", "")
    assert air.on == "Home"


def test_a_parent_moves_it_to_another_network(air, away):
    away.join(GRAN, GRANS["password"])
    assert air.on == away.wifi.view.network == GRAN
    assert air.profiles[air.active]["save"] == "yes"
    assert away.words == ["wifi_joined", "address_is", 1]
    assert away.wifi.view.known == [GRAN, "Home"]
    away.wifi.ask_to_forget("Home")
    away.wait(2)
    assert away.wifi.view.known == [GRAN]


@pytest.mark.parametrize(("name", "why"), [(GRAN, "wrong_password"), ("Hidden", "not_found")])
def test_a_failure_brings_the_hotspot_back_and_says_why(air, away, name, why, caplog):
    away.join(name, "not the password")
    assert air.on == OWN.name
    assert away.words[:2] == [f"wifi_{why}", "wifi_own"]
    assert away.wifi.view.problem == Problem(name, why)
    assert "not the password" not in f"{air.profiles}{caplog.text}"


def test_a_failure_at_home_goes_back_home(air):
    air.set(active="home", networks={"Home": HOME, GRAN: GRANS})
    room = Room()
    room.join(GRAN, "not the password")
    assert (air.on, room.words) == ("Home", ["wifi_wrong_password"])


def test_what_cannot_work_is_refused_before_any_phone_is_dropped(air):
    air.set(networks={GRAN: GRANS, "School": GRANS | {"security": "WPA2 802.1X"}})
    room = Room()
    room.wait(70)
    for password in ("", "short", "x" * 64, "two\nlines long", "nul\0inside"):
        with pytest.raises(Refusal, match="8 to 63"):
            room.join(GRAN, password)
    with pytest.raises(Refusal, match="that kind"):
        room.join("School", "long enough")
    room.wifi.ask_to_scan()
    with pytest.raises(Refusal, match="busy"):
        room.join(GRAN, "long enough")
    assert air.drops == 0


def test_the_name_and_password_are_kept_and_differ_from_box_to_box(tmp_path):
    assert stored_hotspot(tmp_path) is None
    made = new_hotspot(tmp_path)
    assert stored_hotspot(tmp_path) == made != new_hotspot(tmp_path / "other")
    assert made.qr == f"WIFI:T:WPA;S:catbox-{made.number};P:{made.password};;"
    (tmp_path / FILE).write_text('{"number": "1", "password": ""}')
    assert stored_hotspot(tmp_path) is None
