"""The JSON routes that watch and steer the box, whichever game it is hosting."""

import asyncio
import re
from collections.abc import Callable
from functools import lru_cache
from time import monotonic_ns
from typing import Annotated, TypeVar

from aiohttp import web
from msgspec import Meta, Raw, Struct

from catbox.app.catalogue import kind_of
from catbox.core.cues import Notice, Say, Volume
from catbox.core.errors import Refusal
from catbox.games.kitty.play.view import View
from catbox.web.errors import HttpRefusal, too_soon
from catbox.web.messages import Token
from catbox.web.middleware import answer, control, has_control, parsed
from catbox.web.state import STATE, State

PATIENCE = 10  # seconds, for the judging thread

T = TypeVar("T")
routes = web.RouteTableDef()


class _Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Code(_Body, frozen=True):
    code: Token


class Order(_Body, frozen=True):
    command: Raw
    token: Token | None = None


class Hosting(_Body, frozen=True):
    game: Token


class Seat(_Body, frozen=True):
    player: Token
    token: Token | None = None


class Loudness(_Body, frozen=True):
    percent: Annotated[int, Meta(ge=0, le=100)]


async def _on_the_box(state: State, deed: Callable[[], T]) -> T:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(state.box.call(deed)), PATIENCE)
    except TimeoutError:
        raise HttpRefusal(503, "The box did not answer. Try again.", 1) from None


def _is_mid_throw(state: State) -> bool:
    view = state.audience.scene and state.audience.scene.public
    return isinstance(view, View) and view.phase in ("roll", "call")


async def _keep_seats(state: State) -> None:
    if not await asyncio.to_thread(state.keys.save):
        state.box.tell(Notice("The seats cannot be saved, so a restart will free them."))


@routes.get("/api/v1/box")
async def about(request: web.Request) -> web.Response:
    state = request.app[STATE]
    return answer({**state.about(has_control(request)), "volume": state.volume})


@routes.get("/api/v1/scene")
async def scene(request: web.Request) -> web.Response:
    return answer(Raw(request.app[STATE].audience.picture(())))


@routes.get("/api/v1/inputs")
async def inputs(request: web.Request) -> web.Response:
    state = request.app[STATE]
    levels = await _on_the_box(state, lambda: state.box.levels)
    if _is_mid_throw(state):
        levels.pop("pick", None)  # how long the Cat holds it gives the number away
    wires = state.settings.wires()
    return answer({name: {"pin": wires[name].pin, "on": levels.get(name)} for name in wires})


@routes.get("/api/v1/join")
async def join(request: web.Request) -> web.Response:
    state, path = request.app[STATE], request.query.get("path", "/phone")
    if not re.fullmatch(r"/[a-z/]{0,40}", path):
        raise HttpRefusal(400, "path must be one of the box's pages, such as /phone.")
    if not (home := state.address.public_url):
        return answer({"url": None, "code": None, "qr": None})
    url, code = home + path[1:], state.keys.code if has_control(request) else None
    return answer({"url": url, "code": code, "qr": _qr(f"{url}#code={code}" if code else url)})


@lru_cache(maxsize=8)
def _qr(link: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


@routes.post("/api/v1/unlock")
async def unlock(request: web.Request) -> web.Response:
    code = parsed(await request.read(), Code).code
    return answer(
        {"key": request.app[STATE].keys.unlock(code, request.remote or "", monotonic_ns())}
    )


@routes.post("/api/v1/say-code")
async def say_code(request: web.Request) -> web.Response:
    """A box with no screen tells the room, where only people who belong there can hear."""
    state, now = request.app[STATE], monotonic_ns()
    if _is_mid_throw(state):
        raise Refusal("A throw is under way. Ask again when it is over.")
    if not state.code_telling.take(now):
        raise too_soon("The box has just said it.", state.code_telling.wait(now))
    code = state.keys.code
    state.box.tell(Notice(f"The code for phones is {code[:3]} {code[3:]}."))
    state.box.tell(Say("", tuple(map(int, code)), state.box.receipt(), aside=True))
    return answer({})


@routes.post("/api/v1/games/{game}/commands")
@control(Order)
async def command(request: web.Request, order: Order) -> None:
    state, kind = request.app[STATE], kind_of(request.match_info["game"])
    wish, player = parsed(bytes(order.command), kind.command), None
    if order.token is not None:
        if not (seats := state.keys.seats_of(kind.key, [order.token])):
            raise HttpRefusal(403, "That seat is not yours. Choose a seat first.")
        player = seats[0]

    def obey() -> None:
        if state.box.hosting != kind.key or not state.box.game:
            raise Refusal(f"The box is not playing {kind.title} just now. Switch to it first.")
        state.box.game.obey(wish, player)

    await _on_the_box(state, obey)


@routes.post("/api/v1/host")
@control(Hosting)
async def host(request: web.Request, hosting: Hosting) -> None:
    state, key = request.app[STATE], kind_of(hosting.game).key
    if key != state.box.hosting:
        await _on_the_box(state, lambda: state.box.host(key))
        state.speaker.lose_mat()


@routes.post("/api/v1/volume")
@control(Loudness)
async def volume(request: web.Request, loudness: Loudness) -> None:
    box = request.app[STATE].box
    await _on_the_box(request.app[STATE], lambda: box.cue(Volume(loudness.percent)))


@routes.post("/api/v1/seats/claim")
@control(Seat)
async def claim(request: web.Request, seat: Seat) -> object:
    state = request.app[STATE]
    game, token = state.audience.claim(seat.player)
    await _keep_seats(state)
    return {"game": game, "player": seat.player, "token": token}


@routes.post("/api/v1/seats/free")
@control(Seat)
async def free(request: web.Request, seat: Seat) -> None:
    state = request.app[STATE]
    if state.audience.free(seat.player, seat.token):
        state.box.tell(Notice("A seat whose phone had gone is free again."))
    await _keep_seats(state)
