import json
import logging
import re
import signal
import subprocess

import pytest

from catbox.core.catalogue import kind_of
from catbox.core.cues import Board, Numbered, Scene
from catbox.core.errors import Refusal
from catbox.devices.mqtt.publisher import Publisher
from catbox.settings.reading import settings_from
from tests.table import Table
from tests.web.served import eventually

NAMES = {"cat": "Zoë/#+", "red": "Ben"}
TYPES = ("game_started", "roll", "call", "throw", "correction", "game_over")


@pytest.fixture
def table_on():
    tables = []

    def make(broker, **mqtt):
        mqtt = {"broker": "127.0.0.1", "port": broker.port, "name": "den", "names": True} | mqtt
        table = Table({"players": NAMES, "game": {"throws_each": 1}, "mqtt": mqtt})
        tables.append(table)
        table.box.add_output(Publisher(table.settings.mqtt, table.box, kind_of, TYPES))
        for state in (Scene, Board):
            table.box.cue(table.onlooker.latest[state])
        table.wait(1)
        return table

    yield make
    for table in tables:
        table.box.close()


def play(table):
    table.start("red")
    table.throw(red=300, bowl=400)
    table.throw(bowl=400)
    table.until_phase("over")
    table.wait(5000)
    return table.scores


def meanwhile(table, holds):
    """The box runs while the network takes its real time."""
    return eventually(lambda: (table.wait(1), holds())[1])


def online(ear):
    eventually(lambda: ear.on("catbox/den/status")[-1:] == [b"online"])
    eventually(lambda: ear.on("catbox/den/scores"))


def last_scores(ear):
    return json.loads(ear.on("catbox/den/scores")[-1])


def test_events_scores_and_presence_are_published(start_broker, listen, table_on):
    broker = start_broker()
    ear, table = listen(broker), table_on(broker)
    online(ear)
    scores = play(table)
    eventually(lambda: last_scores(ear)["winners"])
    retained = {each.topic: each.payload for each in listen(broker).sync().heard if each.retain}
    table.box.close()
    eventually(lambda: ear.on("catbox/den/status")[-1] == b"offline")
    events = ear.on("catbox/den/events")
    assert events == [cue.line for cue in table.cues(Numbered)]
    assert {json.loads(event)["type"] for event in events} == {*TYPES} - {"correction"}
    last = json.loads(retained["catbox/den/scores"])
    assert {p["name"]: p["score"] for p in last["players"]} == {
        NAMES[player]: score for player, score in scores.items()
    }
    assert (last["game"], last["winners"]) == ("kitty", ["Ben"])
    assert "catbox/den/events" not in retained
    assert not [topic for topic in ear.latest() if "Zo" in topic or "Ben" in topic]


def test_a_broker_with_no_password_is_sent_no_name(start_broker, listen, table_on):
    broker = start_broker()
    ear, table = listen(broker), table_on(broker, names=None, commands=True)
    online(ear)
    play(table)
    ear.client.publish("catbox/den/command", '{"do": "drop", "player": "Ben"}')
    meanwhile(table, lambda: ear.on("catbox/den/error") and last_scores(ear)["winners"])
    sent = [each.payload for each in ear.heard if each.topic != "catbox/den/command"]
    assert not re.search(b"Zo|Ben", b"".join(sent))
    events = [json.loads(each) for each in ear.on("catbox/den/events")]
    throw = next(each for each in events if each["type"] == "throw")
    assert ("red", "escaped") in [(each["player"], each["verdict"]) for each in throw["verdicts"]]


def test_names_go_by_default_to_a_broker_that_asks_for_a_password():
    given = {"broker": "nas", "user": "box", "password": "sesame"}
    assert settings_from({"mqtt": given}).mqtt.sends_names
    assert not settings_from({"mqtt": given | {"names": False}}).mqtt.sends_names


@pytest.mark.parametrize("how", ["forgotten", "stopped", "unplugged"])
def test_no_name_stays_retained(start_broker, listen, serve, how):
    broker = start_broker()
    mqtt = f'[mqtt]\nbroker = "127.0.0.1"\nport = {broker.port}\nname = "den"\nnames = true\n'
    ear, box = listen(broker), serve(mqtt)
    box.command("sit", seat="cat", name="Xanthe")
    eventually(lambda: b"Xanthe" in ear.latest().get("catbox/den/scores", b""))
    if how == "forgotten":
        assert box.post("family", {"do": "forget", "name": "Xanthe"})[0] == 200
    else:
        box.process.send_signal(signal.SIGTERM if how == "stopped" else signal.SIGKILL)
    eventually(lambda: b"Xanthe" not in ear.latest()["catbox/den/scores"])
    assert b"Xanthe" not in b"".join(listen(broker).sync().latest().values())


def test_what_is_published_stays_in_english(start_broker, listen, table_on, made_up_language):
    broker = start_broker()
    ear, table = listen(broker), table_on(broker)
    online(ear)
    table.start("red", "blue")
    table.throw(red=300, blue=500, bowl=400)
    names = [*NAMES.values(), "Blueberry"]
    eventually(lambda: [player["name"] for player in last_scores(ear)["players"]] == names)
    table.box.close()
    eventually(lambda: ear.on("catbox/den/status")[-1] == b"offline")
    published = b"".join([*ear.on("catbox/den/events"), *ear.latest().values()]).decode()
    assert '"throw"' in published and published.replace("Zoë", "").isascii()


def test_home_assistant_is_told_what_its_documentation_requires(start_broker, listen, table_on):
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    broker = start_broker()
    ear, table = listen(broker), table_on(broker, commands=True)
    online(ear)
    configs = {
        tuple(found.groups()): json.loads(payload)
        for topic, payload in listen(broker).sync().latest().items()
        if (found := re.fullmatch(r"homeassistant/(\w+)/([a-zA-Z0-9_-]+)/config", topic))
    }
    required = {
        "binary_sensor": {"state_topic"},
        "sensor": {"state_topic"},
        "event": {"state_topic", "event_types"},
        "button": {"command_topic"},
    }
    assert {component for component, _ in configs} == required.keys()
    for (component, object_id), config in configs.items():
        assert required[component] <= config.keys()
        assert config["unique_id"] == object_id and config["device"]["identifiers"]

    def rendered(config):
        template = ImmutableSandboxedEnvironment().from_string(config["value_template"])
        payloads = ear.on(config["state_topic"])
        return [template.render(value_json=json.loads(payload)) for payload in payloads]

    play(table)
    winner, game = configs["sensor", "catbox_den_winner"], configs["event", "catbox_den_game"]
    eventually(lambda: rendered(winner)[-1] == "Ben")
    assert rendered(winner)[0] == "None"  # which it shows as unknown
    assert {json.loads(each)["event_type"] for each in rendered(game)} <= {*game["event_types"]}
    undo = configs["button", "catbox_den_undo"]
    ear.client.publish(undo["command_topic"], undo["payload_press"])
    meanwhile(table, lambda: table.view.phase != "over")


def test_a_will_that_comes_late_is_put_right(start_broker, listen, table_on):
    broker = start_broker()
    ear = listen(broker)
    table_on(broker)
    online(ear)
    ear.client.publish("catbox/den/status", "offline", retain=True)
    eventually(lambda: ear.on("catbox/den/status") == [b"online", b"offline", b"online"])


def test_commands_are_off_unless_asked_for(start_broker, listen, table_on):
    broker = start_broker()
    ear, table = listen(broker), table_on(broker).start("red")
    online(ear)
    ear.client.publish("catbox/den/command", '{"do": "pause"}')
    ear.sync()
    table.throw(red=300, bowl=400)
    assert table.view.phase == "verdict"
    assert not [topic for topic in listen(broker).sync().latest() if "button" in topic]


def test_a_bad_command_is_answered_and_a_retained_one_ignored(start_broker, listen, table_on):
    broker = start_broker()
    ear = listen(broker)
    ear.client.publish("catbox/den/command", '{"do": "old"}', retain=True)
    ear.sync()
    table = table_on(broker, commands=True)
    online(ear)
    for payload in (b"\xff", b'{"do": "fly"}', b" " * 20_000, b'{"do": "pause"}'):
        ear.client.publish("catbox/den/command", payload)
    meanwhile(table, lambda: b"No game" in b"".join(ear.on("catbox/den/error")))
    errors = [json.loads(each)["error"] for each in ear.on("catbox/den/error")]
    assert len(errors) == 4 and "fly" in errors[1] and "Send less" in errors[2]


@pytest.mark.parametrize("mishap", ["missing", "frozen", "gone"])
def test_a_bad_broker_changes_nothing_at_the_table(start_broker, listen, table_on, mishap):
    plain = Table({"players": NAMES, "game": {"throws_each": 1}})
    broker = start_broker()
    if mishap == "missing":
        broker.kill()
    table = table_on(broker)
    if mishap != "missing":
        online(listen(broker))
        broker.process.send_signal(signal.SIGSTOP if mishap == "frozen" else signal.SIGKILL)
    assert (play(table), table.said) == (play(plain), plain.said)
    broker.kill()
    meanwhile(table, lambda: table.notices)
    broker.start()
    ear = listen(broker)
    online(ear)
    assert last_scores(ear)["winners"] == ["Ben"]
    assert ["MQTT broker at 127.0.0.1" in notice for notice in table.notices] == [True]


def test_user_password_and_tls(start_broker, listen, table_on, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    key, certificate, passwords = (tmp_path / name for name in ("key", "crt", "passwords"))
    for command in (
        f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {key} "
        f"-out {certificate} -subj /CN=broker -addext subjectAltName=IP:127.0.0.1",
        f"mosquitto_passwd -c -b {passwords} box sesame-1",
    ):
        subprocess.run(command.split(), check=True, capture_output=True)
    broker = start_broker(f"certfile {certificate}\nkeyfile {key}\npassword_file {passwords}")
    right = {"user": "box", "password": "sesame-1", "tls": True, "ca_file": str(certificate)}
    for wrong, cure in (
        ({"password": "sesame-2"}, "refused the box.*Check user and password"),
        ({"ca_file": None}, "not trusted.*ca_file"),
        ({"ca_file": str(tmp_path / "none")}, "ca_file cannot be used"),
        ({"tls": False, "ca_file": None}, "hung up.*tls"),
    ):
        table = table_on(broker, **right | wrong)
        (notice,) = meanwhile(table, lambda table=table: table.notices)
        assert re.search(cure, notice)
        assert "sesame" not in notice + repr(table.settings)
    table = table_on(broker, **right)
    online(listen(broker, "box", "sesame-1", str(certificate)))
    assert not table.notices and "sesame" not in caplog.text


@pytest.mark.parametrize(
    ("mqtt", "why"),
    [
        ({"broker": "mqtt://box:sesame@nas"}, "host name or address alone"),
        ({"name": "a/#"}, "plain letters"),
        ({"password": "sesame"}, "needs a user"),
        ({"party_secret": "sesame"}, "that the host shows"),
        ({"user": "box", "password": ["sesame"]}, "password"),
    ],
)
def test_wrong_settings_are_refused_without_the_password(mqtt, why):
    with pytest.raises(Refusal, match=why) as refusal:
        settings_from({"mqtt": mqtt})
    assert "sesame" not in str(refusal.value)
