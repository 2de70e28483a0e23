"""The event stream: what each client is sent, seats, and clients that misbehave."""

import asyncio
import json
import socket

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catbox.web import limits
from catbox.web.audience import Client
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Message
from catbox.web.middleware import parsed
from tests.web.served import QUICK, eventually

HANDSHAKE = (
    "GET /api/v1/stream HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def test_a_newcomer_is_brought_up_to_date(idle, listen):
    watcher = listen(idle, key=idle.watching_key())
    assert watcher.next("scene")["public"] == idle.view
    assert [event["type"] for event in watcher.heard] == ["hello", "volume", "seats", "scene"]
    assert watcher.heard[0]["control"] is False


def test_a_watcher_cannot_take_the_mat_or_overhear_the_code(idle, listen):
    watcher, parent = listen(idle, key=idle.watching_key()), listen(idle)
    watcher.send("hello", key="guess")
    watcher.send("take", role="mat")
    assert "code" in watcher.next("error")["error"]
    parent.send("take", role="voice")
    parent.next("role")
    assert idle.post("say-code", network=True) == (200, {})
    assert parent.next("speak")["words"] == [int(digit) for digit in idle.code]
    assert not {"notice", "speak", "say"} & {event["type"] for event in watcher.all_so_far()}
    assert idle.post("say-code", network=True)[0] == 429


def test_the_latest_to_ask_is_the_voice(idle, listen):
    first, second = listen(idle), listen(idle)
    for page in (first, second):
        page.send("take", role="mat")
        assert page.next("role")["role"] == "mat"
    assert first.next("role")["role"] is None
    first.send("take", role="voice")
    assert "mat" in first.next("error")["error"]


def test_another_site_cannot_open_the_stream(idle, listen):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        listen(idle, Origin="http://elsewhere.example")


def test_a_bad_message_is_answered_and_the_stream_goes_on(idle, listen):
    page = listen(idle)
    for text in ("", "[]", '{"type": "dance"}', '{"type": "report", "now": 1e999, "upto": 0}'):
        page.send_text(text)
        assert page.next("error")["error"].endswith(".")


_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["red", "mat", ""]),
    lambda inner: st.lists(inner, max_size=3),
)
_FIELDS = st.sampled_from(["now", "upto", "edges", "sync", "sounded", "role", "id", "tokens"])


@given(st.sampled_from(["hello", "take", "said", "report"]), st.dictionaries(_FIELDS, _JSON))
def test_any_message_is_understood_or_refused(kind, fields):
    try:
        assert isinstance(parsed(json.dumps({"type": kind, **fields}), Message), Message)
    except HttpRefusal as denial:
        assert denial.status == 400


def test_too_large_or_too_many_messages_end_the_stream(idle, listen):
    large, chatty = listen(idle), listen(idle)
    large.send_text(" " * (limits.LARGEST_MESSAGE + 1))
    assert large.closing_code() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    for _ in range(3 * limits.BURST):
        chatty.send_text('{"type": "said", "id": 0}')
    assert chatty.closing_code() in (1008, 1006)  # the reason can be lost in a reset


def test_clients_are_limited(serve, listen):
    box = serve()
    pages = [listen(box, key=box.watching_key()) for _ in range(limits.MOST_CLIENTS_AT_ONE_ADDRESS)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        listen(box, key=box.watching_key())
    pages += [listen(box) for _ in range(limits.MOST_CLIENTS - len(pages))]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        listen(box)
    box.post("volume", {"percent": 7})
    assert all(page.next("volume", lambda event: event["percent"] == 7) for page in pages)


def test_a_client_that_never_reads_holds_nobody_up(serve, listen):
    box = serve(QUICK)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        deaf.connect(("127.0.0.1", box.port))
        deaf.sendall(HANDSHAKE.encode())
        watcher = listen(box)
        for name in ["Ada", "Ben"] * 100:
            box.command("setup", names={"cat": name})
            watcher.next("scene", lambda e, name=name: name in e["public"]["names"].values())
        box.process.terminate()
        assert watcher.closing_code() == aiohttp.WSCloseCode.GOING_AWAY
        assert box.process.wait(30) == 0


def test_a_stalled_client_keeps_only_the_latest_scene_and_is_dropped_in_the_end():
    class Stalled:
        def __init__(self):
            self.sent, self.reading = [], asyncio.Event()

        async def send_frame(self, event, _):
            await self.reading.wait()
            self.sent.append(event)

    async def story():
        line, drops = Stalled(), []
        client = Client(line, lambda: drops.append(1), "phone")
        writing = asyncio.create_task(client.write())
        for scene in range(1000):
            client.send(scene, "scene")
            await asyncio.sleep(0)
        line.reading.set()
        await asyncio.sleep(0)
        assert (line.sent, drops) == ([0, 999], [])
        for said in range(limits.MOST_UNREAD + 1):
            client.send(said)
        assert drops == [1]
        writing.cancel()

    asyncio.run(story())


@pytest.fixture
def cards(serve):
    box = serve()
    box.post("host", {"game": "cards"})
    eventually(lambda: box.get("scene")["game"] == "cards")
    return box


def sit(box, listen, *players):
    tokens = [box.post("seats/claim", {"player": player})[1]["token"] for player in players]
    page = listen(box)
    page.send("hello", tokens=tokens)
    page.next("seats", lambda event: event["seats"][players[0]] == "here")
    return page, *tokens


def test_a_private_view_goes_only_to_the_holder_of_its_seat(cards, listen):
    tablet, *tokens = sit(cards, listen, "red", "green")
    phone, _ = sit(cards, listen, "blue")
    assert set(tablet.next("scene")["private"]) == {"red", "green"}
    assert set(phone.next("scene")["private"]) == {"blue"}
    assert listen(cards).next("scene")["private"] == cards.get("scene")["private"] == {}
    assert tokens[0] not in (cards.data / "web.json").read_text()
    assert cards.post("seats/claim", {"player": "red"})[0] == 409
    assert cards.post("seats/free", {"player": "red"})[0] == 409
    assert cards.post("seats/free", {"player": "red", "token": tokens[0]})[0] == 200
    assert tablet.next("scene", lambda event: set(event["private"]) == {"green"})


def test_a_lost_phones_seat_is_freed_only_when_it_holds_no_secret(cards, listen):
    for colour in ("red", "blue"):
        cards.command("sit", "cards", colour=colour)
    lost, token = sit(cards, listen, "red")
    table = listen(cards)
    cards.command("start", "cards")
    lost.close()
    table.next("seats", lambda event: event["sealed"] and event["seats"]["red"] == "away")
    status, answer = cards.post("seats/free", {"player": "red"})
    assert (status, "secret" in answer["error"]) == (409, True)
    cards.command("scrap", "cards")
    table.next("seats", lambda event: not event["sealed"])
    assert cards.post("seats/free", {"player": "red"})[0] == 200
    assert "free again" in table.next("notice")["text"]
    order = {"command": {"do": "look"}, "token": token}
    assert cards.post("games/cards/commands", order)[0] == 403


def test_seats_outlive_a_restart(cards, listen):
    _, token = sit(cards, listen, "red")
    cards.restart()
    cards.post("host", {"game": "cards"})
    phone = listen(cards)
    phone.send("hello", tokens=[token])
    assert set(phone.next("scene", lambda event: event["private"])["private"]) == {"red"}
    assert cards.post("seats/claim", {"player": "red"})[0] == 409


def test_a_change_to_the_family_reaches_every_page(serve, listen):
    box = serve()
    watcher = listen(box, key=box.watching_key())
    assert watcher.next("family")["people"] == []
    box.post("family", {"do": "add", "name": "Tom"})
    assert watcher.next("family")["people"] == box.get("family")["people"] != []


def test_once_the_cat_has_claimed_the_keypad_nobody_else_may_pick(serve):
    box = serve(QUICK + "[game]\ncaller = 'cat'\narm_ms = 0\n")
    box.command("setup", bots=["red"])
    eventually(lambda: box.post("games/kitty/commands", {"command": {"do": "start"}})[0] == 200)
    eventually(lambda: box.view["picking"])

    def pick(**token):
        return box.post("games/kitty/commands", {"command": {"do": "pick", "number": 5}, **token})

    assert pick()[0] == 200
    token = box.post("seats/claim", {"player": "cat"})[1]["token"]
    eventually(lambda: box.view["picking"])
    assert (pick()[0], pick(token=token)[0]) == (403, 200)
    box.post("seats/free", {"player": "cat"})  # its phone is away
    eventually(lambda: box.view["picking"])
    assert pick()[0] == 200
