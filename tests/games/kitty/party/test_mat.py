"""A box as somebody else's mat. The test is the host, through a real broker."""

from itertools import count

import pytest

from catbox.core.cues import Notice
from catbox.games.kitty.party.messages import Guest, Orders, Ticket
from catbox.games.kitty.party.network import Cipher, Letter, Post
from catbox.games.kitty.rules import commands
from tests.games.kitty.party.room import SETTINGS, holding
from tests.web.served import eventually

NAMES = {"cat": "Quentin", "red": "Xanthe"}
SECRET = "abcd-efgh-jkmn-pqrs"


@pytest.fixture
def mat(switch_on, start_broker, listen):
    broker, numbers = start_broker(), count(1)
    mqtt = {"broker": "127.0.0.1", "port": broker.port, "party_secret": "ABCD efgh JKMN pqrs"}
    room, ear = switch_on(mqtt=mqtt), listen(broker)

    class Mat:
        def __init__(self):
            self.room, self.ear, self.mqtt, self.publish = room, ear, mqtt, ear.client.publish
            self.topic = self.soon(self.topics)[0]

        def topics(self):
            return [t for t, sent in ear.latest().items() if t.startswith("catbox-party/") and sent]

        @property
        def report(self):
            letters = (Cipher(SECRET).open(self.topic, each) for each in ear.on(self.topic)[::-1])
            return next(filter(None, letters)).post.report

        def soon(self, holds):
            return eventually(lambda: (room.wait(0.1), holds())[1])

        def post(self, host, orders, secret=SECRET):
            topic = f"catbox-party/{host}"
            sealed = Cipher(secret).seal(topic, Letter(host, next(numbers), Post(orders)))
            self.publish(topic, sealed, retain=True)
            return sealed

        def hand(self, party, names=NAMES, **more):
            seats = {seat: f"{party}{seat}" for seat in names}
            tickets = {self.topic.split("/")[1]: Ticket(f"{party}-1", seats, 20)}
            guests = {seats[seat]: Guest(name) for seat, name in names.items()}
            return self.post(party, Orders(party, "playing", tickets, guests), **more)

    return Mat()


def test_rubbish_and_a_second_host_do_not_disturb_a_heat(mat):
    mat.hand("one")
    mat.soon(lambda: mat.report.begun == "one-1")
    for rubbish in (b"\xff", bytes(30), b'{"orders": {"party": "one"}}', b"[" * 100_000):
        mat.publish("catbox-party/one", rubbish)
    mat.hand("second", {"cat": "Cy", "red": "Di"})
    mat.soon(lambda: mat.room.view.throw == 3)
    assert mat.room.view.names == NAMES


def test_a_host_with_another_secret_is_not_obeyed_and_the_mat_says_why(mat):
    mat.hand("one", secret="2222-3333-4444-5555")
    (notice,) = mat.soon(lambda: mat.room.heard(Notice))
    mat.room.wait(30)
    assert "another secret" in notice.text and not mat.room.view.guests


def test_a_message_is_no_good_on_another_topic_or_with_a_bit_changed():
    cipher, letter = Cipher(SECRET), Letter("run", 1, Post())
    sealed = cipher.seal("catbox-party/one", letter)
    assert cipher.open("catbox-party/one", sealed) == letter
    assert cipher.open("catbox-party/two", sealed) is None
    assert cipher.open("catbox-party/one", sealed[:-1] + bytes([sealed[-1] ^ 1])) is None


def test_a_message_that_is_cleared_at_the_broker_is_put_back(mat):
    mat.publish(mat.topic, b"", retain=True)
    mat.soon(lambda: b"" in mat.ear.on(mat.topic)[-2:] and mat.topics())


def test_forgotten_guests_go_and_an_old_message_does_not_bring_them_back(mat):
    old = mat.hand("one")
    mat.soon(lambda: mat.room.view.throw == 2)
    assert holding(mat.room.data, "Xanthe")
    mat.post("one", Orders(forgotten=("one",)))
    mat.soon(lambda: mat.report.party is None and not holding(mat.room.data, "Xanthe"))
    mat.publish("catbox-party/one", old, retain=True)
    mat.hand("two", {"cat": "Cy", "red": "Di"})
    mat.soon(lambda: mat.report.begun == "two-1")
    assert not holding(mat.room.data, "Xanthe")
    assert b"Xanthe" not in b"".join(each.payload for each in mat.ear.heard)


def test_a_copy_of_the_card_is_another_mat_and_does_not_play_its_heat(mat, switch_on):
    mat.hand("one")
    mat.soon(lambda: mat.room.view.throw == 2)
    copy = switch_on(mat.room, mqtt=mat.mqtt)
    eventually(lambda: (copy.wait(0.1), len(mat.topics()) == 3 and not copy.view.guests)[1])
    mat.soon(lambda: mat.room.view.throw == 3)
    assert mat.report.begun == "one-1"


def test_a_mat_whose_host_has_gone_can_be_given_back_to_the_family(mat):
    mat.hand("one")
    mat.soon(lambda: mat.report.begun == "one-1")
    mat.publish("catbox-party/one", b"", retain=True)
    mat.soon(lambda: mat.room.view.throw == 3)
    mat.room.answer(mat.room.box.obey(commands.Leave()))
    mat.soon(lambda: mat.report.state == "free")
    mat.room.wait(10)
    assert (mat.room.view.guests, mat.room.view.names) == (False, SETTINGS["players"])
    mat.hand("one")
    mat.soon(lambda: mat.room.view.names == NAMES)
