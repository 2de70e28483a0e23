"""The event stream: one WebSocket for each page."""

import asyncio
from time import monotonic_ns

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Raw

from catbox.core.errors import Refusal, quoted
from catbox.core.language import _
from catbox.web import limits
from catbox.web.audience import Client
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Hello, Message, Ping, Report, Said, Take, event
from catbox.web.middleware import has_control, is_local, parsed
from catbox.web.state import STATE, State

routes = web.RouteTableDef()


@routes.get("/api/v1/stream")
async def stream(request: web.Request) -> web.WebSocketResponse:
    state, transport = request.app[STATE], request.transport
    socket = web.WebSocketResponse(
        heartbeat=10, timeout=1, compress=False, max_msg_size=limits.LARGEST_MESSAGE + 1
    )
    if transport is None or not socket.can_prepare(request):
        raise HttpRefusal(400, "The stream is a WebSocket. Connect to it with ws://.")
    _check_room(state, request)
    after = _after(request)
    client = Client(socket, transport.abort, request.remote or "", has_control(request))
    state.audience.clients.add(client)
    try:
        await socket.prepare(request)
        writing = asyncio.create_task(client.write())
        try:
            _welcome(state, client, request.query.get("run"), after)
            await _listen(state, client, socket)
        finally:
            writing.cancel()
    finally:
        state.disconnect(client)
    return socket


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
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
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
            client.control = client.control or state.access.admits(key)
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
