"""A box as somebody else's mat. The test is the host, through a real broker."""

import pytest
from msgspec import json

from catbox.games.kitty.party.messages import Orders, Ticket
from catbox.games.kitty.party.network import Post
from catbox.games.kitty.rules import commands
from tests.games.kitty.party.room import SETTINGS
from tests.web.served import eventually

NAMES = {"cat": "Ada", "red": "Ben"}


@pytest.fixture
def mat(switch_on, start_broker, listen):
    broker = start_broker()
    room = switch_on(mqtt={"broker": "127.0.0.1", "port": broker.port, "party": True})
    ear = listen(broker)

    class Mat:
        def __init__(self):
            self.room, self.publish = room, ear.client.publish
            self.topic = self.soon(
                lambda: [topic for topic in ear.latest() if topic.startswith("catbox-party/")]
            )[0]

        @property
        def report(self):
            return json.decode(ear.on(self.topic)[-1], type=Post).report

        def soon(self, holds):
            return eventually(lambda: (room.wait(0.1), holds())[1])

        def hand(self, party, names=NAMES):
            tickets = {self.topic.split("/")[1]: Ticket(f"{party}-1", names, 20)}
            post = Post(Orders(party, "playing", tickets))
            self.publish(f"catbox-party/{party}", json.encode(post), retain=True)

    return Mat()


def test_rubbish_and_a_second_host_do_not_disturb_a_heat(mat):
    for rubbish in (b"\xff", b"[]", b'{"orders": {"party": "a/#"}}', b"[" * 100_000):
        mat.publish("catbox-party/other", rubbish)
    mat.hand("one")
    mat.soon(lambda: mat.report.begun == "one-1")
    mat.hand("a-second", {"cat": "Cy", "red": "Di"})
    mat.soon(lambda: mat.room.view.throw == 3)
    assert mat.room.view.names == NAMES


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
