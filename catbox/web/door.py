"""The routes by which a device is let in, listed and shut out."""

import asyncio
import re
from time import monotonic_ns
from typing import Literal

from aiohttp import web
from msgspec import to_builtins

from catbox.core.cues import Notice, Say
from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.core.lines import Line
from catbox.core.time import SECOND
from catbox.devices.audio.vocabulary import box_line
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal, too_soon
from catbox.web.messages import Body, Token
from catbox.web.middleware import (
    answer,
    control,
    cookie_name,
    key_of,
    need_control,
    open_to_visitors,
    parsed,
)
from catbox.web.state import STATE, State

COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow
TIME_TO_PRESS = 20 * SECOND
_KINDS = ("TV", "iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
_TELEVISIONS = r"TV|Web0S|Tizen|CrKey|AFT"

routes = web.RouteTableDef()


class Code(Body, frozen=True):
    code: Token


class Key(Body, frozen=True):
    key: Token


class DeviceChange(Body, frozen=True):
    do: Literal["let_in", "shut_out", "make_key"]
    code: Token = ""
    id: Token = ""


def _kind(request: web.Request) -> str:
    """Enough for a parent to tell their devices apart."""
    agent = re.sub(_TELEVISIONS, "TV", request.headers.get("User-Agent", ""))
    return next((kind for kind in _KINDS if kind in agent), "program")


def _with_cookie(request: web.Request, body: object, key: str) -> web.Response:
    """So that a page's links, pictures and stream need not show the key themselves."""
    response = answer(body)
    response.set_cookie(
        cookie_name(request), key, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax"
    )
    return response


async def _save(state: State) -> None:
    if not await asyncio.to_thread(state.access.save):
        state.box.tell(Notice(_("The devices cannot be saved, so a restart will undo this.")))
    state.review_clients()


@routes.post("/api/v1/unlock")
@open_to_visitors
async def unlock(request: web.Request) -> web.Response:
    state, address = request.app[STATE], request.remote or ""
    state.access.check_code(parsed(await request.read(), Code).code, address, monotonic_ns())
    key = state.access.give_key(_kind(request), address, control=True, had=key_of(request))
    await _save(state)
    return _with_cookie(request, {"key": key}, key)


@routes.post("/api/v1/knock")
@open_to_visitors
async def knock(request: web.Request) -> web.Response:
    access = request.app[STATE].access
    key, code = access.knock(_kind(request), request.remote or "", monotonic_ns())
    return answer({"key": key, "code": code})


@routes.post("/api/v1/enter")
@open_to_visitors
async def enter(request: web.Request) -> web.Response:
    """What a key opens, which for a knock changes once a parent has answered it."""
    state, key = request.app[STATE], parsed(await request.read(), Key).key
    rights = state.rights_of(key)
    waiting = state.access.knock_of(key, monotonic_ns()) is not None
    body = {"rights": rights.name.lower(), "waiting": waiting}
    opens_more = rights > state.rights_of(key_of(request))
    return _with_cookie(request, body, key) if opens_more else answer(body)


def _may_speak(state: State) -> None:
    """The room stands in for a parent, which it cannot do while it is full of guests."""
    if state.site.guest_pass():
        raise Refusal(_("A party is on. Ask whoever is running it to let you in."))
    if state.mid_throw:
        raise Refusal(_("A throw is under way. Ask again when it is over."))
    if not state.speaking_allowance.take(now := monotonic_ns()):
        raise too_soon(_("The box has just said it."), state.speaking_allowance.wait(now))


@routes.post("/api/v1/say-code")
@open_to_visitors
async def say_code(request: web.Request) -> web.Response:
    """A box with no screen tells the room, where only people who belong there can hear."""
    state = request.app[STATE]
    _may_speak(state)
    code = state.access.code
    state.box.tell(Notice(_("The code for phones is {code}.", code=f"{code[:3]} {code[3:]}")))
    state.box.tell(Say("", tuple(map(int, code)), state.box.receipt(), aside=True))
    return answer({})


@routes.post("/api/v1/knock/aloud")
@open_to_visitors
async def knock_aloud(request: web.Request) -> web.Response:
    """The box reads out a waiting screen's code, and the start button lets that screen in."""
    state, loop = request.app[STATE], asyncio.get_running_loop()
    box, key = state.box, parsed(await request.read(), Key).key
    if not (waiting := state.access.knock_of(key, monotonic_ns())):
        raise HttpRefusal(403, _("No screen is showing that code. Look at it again."))
    _may_speak(state)

    async def let_in() -> None:
        if state.access.knock_of(key, now := monotonic_ns()):
            state.access.let_in(waiting.code, now)
            await _save(state)

    def pressed() -> None:
        asyncio.run_coroutine_threadsafe(let_in(), loop)
        box.cue(Say(*box_line("screen_let_in"), box.receipt()))

    def ask() -> None:
        # In a game, start is pressed to pause, and must not let anyone in.
        if getattr(box.scene and box.scene.public, "phase", "lobby") not in ("lobby", "offer"):
            raise Refusal(_("A game is under way. Ask again when it is over."))
        code = Line(waiting.code, tuple(map(int, waiting.code)))
        box.cue(Say(*box_line("screen_knocks", code=code), box.receipt()))
        box.ask(pressed, box.now + TIME_TO_PRESS)

    await from_box(box.call(ask))
    return answer({})


@routes.get("/api/v1/devices")
async def devices(request: web.Request) -> web.Response:
    need_control(request)
    state = request.app[STATE]
    mine = state.access.device(key_of(request))
    here = {state.access.device(client.key) for client in state.audience.clients}
    listed = [
        to_builtins(device) | {"here": device in here, "you": device == mine}
        for device in state.access.devices
    ]
    return answer({"devices": listed})


@routes.post("/api/v1/devices")
@control(DeviceChange)
async def change_devices(request: web.Request, change: DeviceChange) -> object:
    state, made = request.app[STATE], {}
    if change.do == "let_in":
        state.access.let_in(change.code, monotonic_ns())
    elif change.do == "shut_out":
        state.access.shut_out(change.id)
    else:
        made["key"] = state.access.give_key("program", "", control=False)
    await _save(state)
    return made
