"""The routes that watch and steer the box and fetch its voice, whichever game it is hosting."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, TypeVar

from aiohttp import web
from msgspec import Meta, Raw
from msgspec.structs import replace

from catbox import locales
from catbox.core.catalogue import kind_of
from catbox.core.cues import Flush, Name, Notice
from catbox.core.errors import Refusal
from catbox.core.family import Add, FamilyChange, Forget
from catbox.core.inputs import check_name
from catbox.core.language import _
from catbox.devices.audio.voice import BELL, Voice
from catbox.runtime.loop import BUG
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Body, Token
from catbox.web.middleware import (
    answer,
    control,
    has_control,
    need_control,
    open_to_visitors,
    parsed,
    rights_of,
)
from catbox.web.state import STATE, State

PATIENCE = 10  # seconds; longer than the box waits for its disk
PATIENCE_TO_FORGET = 70  # which rewrites the whole journal

T = TypeVar("T")
routes = web.RouteTableDef()


class Command(Body, frozen=True):
    command: Raw
    token: Token | None = None


class Hosting(Body, frozen=True):
    game: Token


class Seat(Body, frozen=True):
    player: Token
    token: Token | None = None


class Loudness(Body, frozen=True):
    percent: Annotated[int, Meta(ge=0, le=100, title="The volume")]


class LanguageChoice(Body, frozen=True):
    language: Token


class Sentence(Body, frozen=True):
    words: Annotated[
        tuple[str | Annotated[int, Meta(ge=0, le=9999)] | Name, ...], Meta(max_length=64)
    ]


async def from_box(reply: Future[T], patience: float = PATIENCE) -> T:
    """Wait for what `Box.call` or `Box.obey` returned."""
    try:
        return await asyncio.wait_for(asyncio.wrap_future(reply), patience)
    except TimeoutError:
        raise HttpRefusal(503, _("The box did not answer. Try again."), 1) from None
    except Refusal:
        raise
    except Exception:  # the box has logged it
        raise HttpRefusal(500, _(BUG)) from None


async def _in_effect(state: State, reply: Future[T], patience: float = PATIENCE) -> T:
    """A reply can overtake its cues. Wait for them, or the next request meets a stale scene."""
    result, flushed = await from_box(reply, patience), asyncio.Event()
    state.box.tell(Flush(flushed.set))
    with suppress(TimeoutError):  # it was obeyed all the same
        await asyncio.wait_for(flushed.wait(), PATIENCE)
    return result


async def _save_seats(state: State) -> None:
    if not await asyncio.to_thread(state.access.save):
        state.box.tell(Notice(_("The seats cannot be saved, so a restart will free them.")))


@routes.get("/api/v1/box")
@open_to_visitors
async def about(request: web.Request) -> web.Response:
    state = request.app[STATE]
    return answer({**state.about(rights_of(request)), "volume": state.volume})


@routes.get("/api/v1/scene")
async def scene(request: web.Request) -> web.Response:
    return answer(Raw(request.app[STATE].audience.scene_event(())))


@routes.get("/api/v1/inputs")
async def inputs(request: web.Request) -> web.Response:
    state = request.app[STATE]
    levels = await from_box(state.box.call(lambda: state.box.levels))
    if state.mid_throw:
        levels.pop("pick", None)  # how long the Cat holds it gives the number away
    wires = state.site.wires
    return answer({name: {"pin": wires[name].pin, "on": levels.get(name)} for name in wires})


@routes.get("/api/v1/join")
async def join(request: web.Request) -> web.Response:
    state, path = request.app[STATE], request.query.get("path", "/phone")
    if not re.fullmatch(r"/[a-z/]{0,40}", path):
        raise HttpRefusal(400, "path must be one of the box's pages, such as /phone.")
    if not (home := state.address.public_url):
        return answer({"url": None, "code": None, "qr": None})
    url, code = home + path[1:], state.access.code if has_control(request) else None
    return answer({"url": url, "code": code, "qr": _qr(f"{url}#code={code}" if code else url)})


@lru_cache(maxsize=8)
def _qr(link: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


@routes.post("/api/v1/games/{game}/commands")
@control(Command)
async def command(request: web.Request, body: Command) -> object:
    state = request.app[STATE]
    kind = kind_of(request.match_info["game"])
    command, player = parsed(bytes(body.command), kind.command), None
    if body.token is not None:
        if not (seats := state.access.seats_of(kind.key, [body.token])):
            raise HttpRefusal(403, _("That seat is not yours. Choose a seat first."))
        player = seats[0]
    state.audience.check_reserved(kind.key, command.__struct_config__.tag, player)
    return await _saved(state, state.box.obey(command, player, kind=kind))


async def _saved(
    state: State, reply: Future[bool], patience: float = PATIENCE
) -> dict[str, object]:
    return {} if await _in_effect(state, reply, patience) else {"saved": False}


@routes.get("/api/v1/family")
async def family(request: web.Request) -> web.Response:
    return answer(request.app[STATE].family())


@routes.post("/api/v1/family")
@control(FamilyChange)
async def change_family(request: web.Request, change: FamilyChange) -> object:
    state = request.app[STATE]
    patience = PATIENCE_TO_FORGET if isinstance(change, Forget) else PATIENCE
    saved = await _saved(state, state.box.change_family(change), patience)
    added = isinstance(change, Add) and state.box.home.family.get(change.name)
    return saved | ({"id": added.id} if added else {})


@routes.post("/api/v1/host")
@control(Hosting)
async def host(request: web.Request, hosting: Hosting) -> None:
    state = request.app[STATE]
    key = kind_of(hosting.game).key
    if key != state.box.hosting:
        await _in_effect(state, state.box.call(lambda: state.box.host(key)))
        state.speaker.lose_mat()


@routes.post("/api/v1/volume")
@control(Loudness)
async def volume(request: web.Request, loudness: Loudness) -> None:
    state = request.app[STATE]
    await _in_effect(state, state.box.call(lambda: state.box.home.set_volume(loudness.percent)))


@routes.post("/api/v1/language")
@control(LanguageChoice)
async def language(request: web.Request, choice: LanguageChoice) -> None:
    state = request.app[STATE]
    await asyncio.to_thread(locales.catalogue, choice.language)  # so the referee need not read it

    def change() -> None:
        if state.box.scene and state.box.scene.mid_throw:
            raise Refusal(_("A throw is under way. Ask again when it is over."))
        state.box.home.set_language(choice.language)

    await _in_effect(state, state.box.call(change))


@routes.post("/api/v1/seats/claim")
@control(Seat)
async def claim(request: web.Request, seat: Seat) -> object:
    state = request.app[STATE]
    game, token = state.audience.claim(seat.player)
    await _save_seats(state)
    return {"game": game, "player": seat.player, "token": token}


@routes.post("/api/v1/seats/free")
@control(Seat)
async def free(request: web.Request, seat: Seat) -> None:
    state = request.app[STATE]
    if state.audience.free(seat.player, seat.token):
        state.box.tell(Notice(_("A seat whose phone had gone is free again.")))
    await _save_seats(state)


async def _wav(request: web.Request, make: Callable[[Voice], bytes]) -> web.Response:
    state = request.app[STATE]
    body = await asyncio.to_thread(lambda: make(state.site.voice()))
    return web.Response(body=body, content_type="audio/wav")


@routes.post("/api/v1/voice")
async def sentence(request: web.Request) -> web.Response:
    need_control(request)
    words = list(parsed(await request.read(), Sentence).words)
    for place, word in enumerate(words):
        if isinstance(word, Name) and word.name:
            check_name(word.name)
            if not word.person and (member := request.app[STATE].box.home.family.get(word.name)):
                words[place] = replace(word, person=member.id)  # by which a recording is found
        if isinstance(word, Name) and word.say:
            check_name(word.say)
    return await _wav(request, lambda voice: voice.say_wav(words))


@routes.get("/api/v1/calls/bell")
async def bell(request: web.Request) -> web.Response:
    need_control(request)
    return await _wav(request, lambda voice: voice.say_wav((BELL,)))


@routes.get("/api/v1/calls/{number:[1-9]|1[0-2]}")
async def call(request: web.Request) -> web.Response:
    need_control(request)  # it may be in the family's own voices
    number = int(request.match_info["number"])
    return await _wav(request, lambda voice: voice.call_wav(number))
