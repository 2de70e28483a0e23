"""The event stream: one WebSocket for each page."""

import asyncio
from contextlib import suppress
from time import monotonic_ns

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Raw

from catbox.core.errors import Refusal, quoted
from catbox.core.language import _
from catbox.web import limits
from catbox.web.access import Rights
from catbox.web.audience import NOT_LET_IN, Client
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Hello, Message, Ping, Report, Said, Take, event
from catbox.web.middleware import is_local, key_of, open_to_visitors, parsed, rights_of
from catbox.web.state import STATE, State

routes = web.RouteTableDef()


@routes.get("/api/v1/stream")
@open_to_visitors
async def stream(request: web.Request) -> web.WebSocketResponse:
    state, transport = request.app[STATE], request.transport
    socket = web.WebSocketResponse(
        heartbeat=10, timeout=1, compress=False, max_msg_size=limits.LARGEST_MESSAGE + 1
    )
    if transport is None or not socket.can_prepare(request):
        raise HttpRefusal(400, "The stream is a WebSocket. Connect to it with ws://.")
    _check_room(state, request)
    after = _after(request)
    client = Client(socket, transport.abort, request.remote or "")
    await socket.prepare(request)
    client.rights, client.key = rights_of(request), "" if is_local(request) else key_of(request)
    writing = asyncio.create_task(client.write())
    try:
        hello = None if client.rights >= Rights.WATCH else await _show_key(state, client, socket)
        if client.rights < Rights.WATCH:
            await client.close(1, NOT_LET_IN)
            return socket
        _check_room(state, request)
        state.audience.clients.add(client)
        _welcome(state, client, request.query.get("run"), after)
        if hello:
            _obey(state, client, hello)
        await _listen(state, client, socket)
    except HttpRefusal:  # the room filled up during the handshake
        await client.close(1, WSCloseCode.TRY_AGAIN_LATER)
    finally:
        writing.cancel()
        state.disconnect(client)
    return socket


async def _show_key(state: State, client: Client, socket: web.WebSocketResponse) -> Hello | None:
    """A visitor joins no audience. It is greeted, and may answer with a key."""
    await socket.send_frame(
        event("hello", **state.about(client.rights), reply=False, seq=None), WSMsgType.TEXT
    )
    with suppress(TimeoutError, TypeError, Refusal):
        hello = parsed(await socket.receive_str(timeout=limits.LONGEST_HELLO), Message)
        if isinstance(hello, Hello):
            _take_key(state, client, hello.key)
            return hello
    return None


def _take_key(state: State, client: Client, key: str | None) -> None:
    if key and (rights := state.access.rights(key)) > client.rights:
        client.rights, client.key = rights, key


def _after(request: web.Request) -> int | None:
    text = request.query.get("after")
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 16):
        raise HttpRefusal(400, f"after cannot be {quoted(text)}. Give the last seq that you had.")
    return None if text is None else int(text)


def _welcome(state: State, client: Client, run: str | None, after: int | None) -> None:
    """A client that comes back is sent what happened after the last event that it had."""
    events = state.box.events
    restarted = run not in (None, events.run) or (after or 0) > events.latest
    client.seen = 0 if restarted else events.latest if after is None else after
    state.greet(client, reply=False)
    if restarted:
        client.send(event("event", event=Raw(events.missed(None, 0))))
    state.pass_on_events(client)


def _check_room(state: State, request: web.Request) -> None:
    clients = state.audience.clients
    alike = 0 if is_local(request) else sum(each.address == request.remote for each in clients)
    if len(clients) >= limits.MOST_CLIENTS or alike >= limits.MOST_CLIENTS_AT_ONE_ADDRESS:
        raise HttpRefusal(503, _("Too many screens are watching. Close one."), 5)


async def _listen(state: State, client: Client, socket: web.WebSocketResponse) -> None:
    allowance = limits.Allowance()
    async for frame in socket:
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY) or not client.rights:
            return
        if not allowance.take(monotonic_ns()):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too many messages.")
            return
        try:
            _obey(state, client, parsed(frame.data, Message))
        except Refusal as refusal:
            client.send(event("error", error=str(refusal)))


def _obey(state: State, client: Client, message: Message) -> None:
    match message:
        case Hello(key=key, tokens=tokens):
            _take_key(state, client, key)
            state.audience.seat(client, tokens)
            state.greet(client, reply=True)
        case Ping():
            client.send(event("pong"), "pong")
        case Take(role=role):
            state.speaker.take(client, role)
        case Said(id=number):
            state.speaker.said(client, number)
        case Report():
            state.speaker.report(client, message)
