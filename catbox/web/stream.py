"""The event stream: one WebSocket for each page."""

import asyncio
from time import monotonic_ns

from aiohttp import WSCloseCode, WSMsgType, web

from catbox.core.refusal import Refusal
from catbox.web import limits
from catbox.web.client import Client
from catbox.web.denial import Denial
from catbox.web.guard import has_control, is_local, parsed
from catbox.web.house import HOUSE, House
from catbox.web.messages import Hello, Message, Ping, Report, Said, Take, event

routes = web.RouteTableDef()


@routes.get("/api/v1/stream")
async def stream(request: web.Request) -> web.WebSocketResponse:
    house, transport = request.app[HOUSE], request.transport
    socket = web.WebSocketResponse(
        heartbeat=10, timeout=1, compress=False, max_msg_size=limits.LARGEST_MESSAGE + 1
    )
    if transport is None or not socket.can_prepare(request):
        raise Denial(400, "The stream is a WebSocket. Connect to it with ws://.")
    _check_room(house, request)
    client = Client(socket, transport.abort, request.remote or "", has_control(request))
    house.audience.clients.add(client)
    try:
        await socket.prepare(request)
        writing = asyncio.create_task(client.write())
        try:
            house.greet(client, reply=False)
            await _listen(house, client, socket)
        finally:
            writing.cancel()
    finally:
        house.part(client)
    return socket


def _check_room(house: House, request: web.Request) -> None:
    clients = house.audience.clients
    alike = 0 if is_local(request) else sum(each.address == request.remote for each in clients)
    if len(clients) >= limits.MOST_CLIENTS or alike >= limits.MOST_CLIENTS_AT_ONE_ADDRESS:
        raise Denial(503, "Too many screens are watching. Close one.", 5)


async def _listen(house: House, client: Client, socket: web.WebSocketResponse) -> None:
    allowance = limits.Allowance()
    async for frame in socket:
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return
        if not allowance.take(monotonic_ns()):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too many messages.")
            return
        try:
            _obey(house, client, parsed(frame.data, Message))
        except Refusal as refusal:
            client.send(event("error", error=str(refusal)))


def _obey(house: House, client: Client, message: Message) -> None:
    match message:
        case Hello(key=key, tokens=tokens):
            client.control = client.control or house.keys.admits(key)
            house.audience.seat(client, tokens)
            house.greet(client, reply=True)
        case Ping():
            client.send(event("pong"), "pong")
        case Take(role=role):
            house.speaker.take(client, role)
        case Said(id=number):
            house.speaker.said(client, number)
        case Report():
            house.speaker.report(client, message)
