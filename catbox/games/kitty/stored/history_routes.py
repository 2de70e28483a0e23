"""History, records and downloads. The journal is read off the server's thread, one at a time."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from catbox.core.errors import quoted
from catbox.core.language import in_english
from catbox.games.kitty.history.chart import progress_svg
from catbox.games.kitty.history.records import records
from catbox.games.kitty.stored.export import export
from catbox.games.kitty.stored.results import result
from catbox.journal.history import history
from catbox.web.errors import HttpRefusal
from catbox.web.middleware import answer
from catbox.web.state import STATE

MOST_GAMES = 200
_DOWNLOADS = {
    "csv": ("text/csv", "csv"),
    "json": ("application/json", "json"),
    "trace": ("text/csv", "trace.csv"),
}

T = TypeVar("T")
routes = web.RouteTableDef()


async def _read(request: web.Request, reading: Callable[[Path], T]) -> T:
    """In English, as a program expects it, unless a page asks for it `translated`."""
    state = request.app[STATE]
    if request.query.get("translated") != "1":
        reading = in_english()(reading)
    return await asyncio.get_running_loop().run_in_executor(state.reader, reading, state.data)


def _number(request: web.Request, name: str) -> int | None:
    text = request.match_info.get(name) or request.query.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 16):
        raise HttpRefusal(400, f"{name} cannot be {quoted(text)}. Give a whole number.")
    return None if text is None else int(text)


@routes.get("/api/v1/history")
async def list_games(request: web.Request) -> web.Response:
    limit, before = min(_number(request, "limit") or 20, MOST_GAMES), _number(request, "before")
    wanted = partial(history, limit=limit, before=before, player=request.query.get("player"))
    return answer(await _read(request, wanted))


@routes.get("/api/v1/history/{game}")
async def one_game(request: web.Request) -> web.Response:
    number = _number(request, "game")
    return answer(await _read(request, lambda data: result(data, number)))


@routes.get("/api/v1/records")
async def all_records(request: web.Request) -> web.Response:
    return answer(await _read(request, records))


@routes.get("/api/v1/records/chart.svg")
async def chart(request: web.Request) -> web.Response:
    svg = await _read(request, lambda data: progress_svg(records(data).players))
    return web.Response(text=svg, content_type="image/svg+xml")


@routes.get("/api/v1/export/{form:csv|json|trace}")
async def download(request: web.Request) -> web.Response:
    form, number = request.match_info["form"], _number(request, "game")
    body = await _read(request, in_english()(lambda data: "".join(export(data, form, number))))
    content_type, suffix = _DOWNLOADS[form]
    name = f"catbox{'' if number is None else f'-{number}'}.{suffix}"
    return web.Response(
        body=body.encode(),
        content_type=content_type,
        charset="utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
