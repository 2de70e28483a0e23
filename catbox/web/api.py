"""The JSON routes that watch and steer the box, whichever game it is hosting."""

import asyncio
import re
from collections.abc import Callable
from functools import lru_cache
from time import monotonic_ns
from typing import Annotated, TypeVar

from aiohttp import web
from msgspec import Meta, Raw, Struct

from catbox.core.cues import Notice, Say, Volume
from catbox.core.refusal import Refusal
from catbox.games.catalogue import kind_of
from catbox.games.kitty.view import View
from catbox.web.denial import Denial, too_soon
from catbox.web.guard import answer, control, has_control, parsed
from catbox.web.house import HOUSE, House
from catbox.web.messages import Token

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


async def _on_the_box(house: House, deed: Callable[[], T]) -> T:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(house.box.call(deed)), PATIENCE)
    except TimeoutError:
        raise Denial(503, "The box did not answer. Try again.", 1) from None


def _is_mid_throw(house: House) -> bool:
    view = house.audience.scene and house.audience.scene.public
    return isinstance(view, View) and view.phase in ("roll", "call")


async def _keep_seats(house: House) -> None:
    if not await asyncio.to_thread(house.keys.save):
        house.box.tell(Notice("The seats cannot be saved, so a restart will free them."))


@routes.get("/api/v1/box")
async def about(request: web.Request) -> web.Response:
    house = request.app[HOUSE]
    return answer({**house.about(has_control(request)), "volume": house.volume})


@routes.get("/api/v1/scene")
async def scene(request: web.Request) -> web.Response:
    return answer(Raw(request.app[HOUSE].audience.picture(())))


@routes.get("/api/v1/inputs")
async def inputs(request: web.Request) -> web.Response:
    house = request.app[HOUSE]
    levels = await _on_the_box(house, lambda: house.box.levels)
    if _is_mid_throw(house):
        levels.pop("pick", None)  # how long the Cat holds it gives the number away
    wires = house.settings.wires()
    return answer({name: {"pin": wires[name].pin, "on": levels.get(name)} for name in wires})


@routes.get("/api/v1/join")
async def join(request: web.Request) -> web.Response:
    house, path = request.app[HOUSE], request.query.get("path", "/phone")
    if not re.fullmatch(r"/[a-z/]{0,40}", path):
        raise Denial(400, "path must be one of the box's pages, such as /phone.")
    if not (home := house.address.public_url):
        return answer({"url": None, "code": None, "qr": None})
    url, code = home + path[1:], house.keys.code if has_control(request) else None
    return answer({"url": url, "code": code, "qr": _qr(f"{url}#code={code}" if code else url)})


@lru_cache(maxsize=8)
def _qr(link: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


@routes.post("/api/v1/unlock")
async def unlock(request: web.Request) -> web.Response:
    code = parsed(await request.read(), Code).code
    return answer(
        {"key": request.app[HOUSE].keys.unlock(code, request.remote or "", monotonic_ns())}
    )


@routes.post("/api/v1/say-code")
async def say_code(request: web.Request) -> web.Response:
    """A box with no screen tells the room, where only people who belong there can hear."""
    house, now = request.app[HOUSE], monotonic_ns()
    if _is_mid_throw(house):
        raise Refusal("A throw is under way. Ask again when it is over.")
    if not house.code_telling.take(now):
        raise too_soon("The box has just said it.", house.code_telling.wait(now))
    code = house.keys.code
    house.box.tell(Notice(f"The code for phones is {code[:3]} {code[3:]}."))
    house.box.tell(Say("", tuple(map(int, code)), house.box.receipt(), aside=True))
    return answer({})


@routes.post("/api/v1/games/{game}/commands")
@control(Order)
async def command(request: web.Request, order: Order) -> None:
    house, kind = request.app[HOUSE], kind_of(request.match_info["game"])
    wish, player = parsed(bytes(order.command), kind.command), None
    if order.token is not None:
        if not (seats := house.keys.seats_of(kind.key, [order.token])):
            raise Denial(403, "That seat is not yours. Choose a seat first.")
        player = seats[0]

    def obey() -> None:
        if house.box.hosting != kind.key or not house.box.game:
            raise Refusal(f"The box is not playing {kind.title} just now. Switch to it first.")
        house.box.game.obey(wish, player)

    await _on_the_box(house, obey)


@routes.post("/api/v1/host")
@control(Hosting)
async def host(request: web.Request, hosting: Hosting) -> None:
    house, key = request.app[HOUSE], kind_of(hosting.game).key
    if key != house.box.hosting:
        await _on_the_box(house, lambda: house.box.host(key))
        house.speaker.lose_mat()


@routes.post("/api/v1/volume")
@control(Loudness)
async def volume(request: web.Request, loudness: Loudness) -> None:
    box = request.app[HOUSE].box
    await _on_the_box(request.app[HOUSE], lambda: box.cue(Volume(loudness.percent)))


@routes.post("/api/v1/seats/claim")
@control(Seat)
async def claim(request: web.Request, seat: Seat) -> object:
    house = request.app[HOUSE]
    game, token = house.audience.claim(seat.player)
    await _keep_seats(house)
    return {"game": game, "player": seat.player, "token": token}


@routes.post("/api/v1/seats/free")
@control(Seat)
async def free(request: web.Request, seat: Seat) -> None:
    house = request.app[HOUSE]
    if house.audience.free(seat.player, seat.token):
        house.box.tell(Notice("A seat whose phone had gone is free again."))
    await _keep_seats(house)
