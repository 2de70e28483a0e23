"""The web API's history and downloads, for every kind of game."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

from aiohttp import web

from catbox.core.errors import Refusal, quoted
from catbox.core.language import in_english
from catbox.web.errors import HttpRefusal
from catbox.web.middleware import answer
from catbox.web.state import STATE, State

MOST_GAMES = 200

T = TypeVar("T")
routes = web.RouteTableDef()
_turns = WeakKeyDictionary[State, asyncio.Lock]()


def is_translated(request: web.Request) -> bool:
    return request.query.get("translated") == "1"


async def read(request: web.Request, reading: Callable[[Path], T]) -> T:
    """Off the server's thread, one at a time. In English, unless a page asks for it translated."""
    state = request.app[STATE]
    reading = reading if is_translated(request) else in_english()(reading)
    return await asyncio.get_running_loop().run_in_executor(state.reader, reading, state.data)


def _number(request: web.Request, name: str) -> int | None:
    text = request.match_info.get(name) or request.query.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 16):
        raise HttpRefusal(400, f"{name} cannot be {quoted(text)}. Give a whole number.")
    return None if text is None else int(text)


@routes.get("/api/v1/history")
async def list_games(request: web.Request) -> web.Response:
    from catbox.journal.history import history

    limit, before = min(_number(request, "limit") or 20, MOST_GAMES), _number(request, "before")
    player, spoken = request.query.get("player"), is_translated(request)
    return answer(
        await read(
            request,
            lambda data: history(data, limit=limit, before=before, player=player, spoken=spoken),
        )
    )


@routes.get("/api/v1/history/{game}")
async def show_game(request: web.Request) -> web.Response:
    from catbox.journal.export import one_game

    number = _number(request, "game") or 0
    text = await read(request, lambda data: one_game(data, number, is_translated(request)))
    return web.json_response(text=text)


@routes.get("/api/v1/export/{form:csv|json|trace}", allow_head=False)
async def download(request: web.Request) -> web.StreamResponse:
    from catbox.journal.export import export

    state, form, number = request.app[STATE], request.match_info["form"], _number(request, "game")
    pieces, turn = export(state.data, form, number), _turns.setdefault(state, asyncio.Lock())

    async def next_piece() -> str | None:
        async with turn:  # so that history waits for one piece at most, however many download
            return await read(request, in_english()(lambda _: next(pieces, None)))

    piece = await next_piece()
    name = f"catbox{'' if number is None else f'-{number}'}.{form.replace('trace', 'trace.csv')}"
    response = web.StreamResponse(headers={"Content-Disposition": f'attachment; filename="{name}"'})
    response.content_type = "application/json" if form == "json" else "text/csv"
    response.charset = "utf-8"
    await response.prepare(request)
    with suppress(Refusal, ConnectionError):
        while piece is not None:
            await response.write(piece.encode())
            piece = await next_piece()
        return response
    if request.transport:  # so that half a file is not taken for the whole
        request.transport.abort()
    return response
