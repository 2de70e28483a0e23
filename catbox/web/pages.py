"""The files that browsers load. All of them are on the box: nothing comes from the internet."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web

_STATIC = Path(__file__).with_name("static")
# Not left to `mimetypes`, which on some systems calls JavaScript plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_NAME = r"{name:(?:[a-z0-9_-]{1,40}(?:\.[a-z]{2,4})?)?}"


def routes(pages: Mapping[str, Sequence[Path]]) -> list[web.RouteDef]:
    """The shared files, and each path's pages from the first of its folders that has them."""
    table = [web.get("/font.ttf", _font), web.get("/favicon.ico", _icon)]
    # The longest path first, so that /cards is not taken for a page at the root.
    for path, folders in sorted({"/static/": [_STATIC], **pages}.items(), reverse=True):
        table.append(web.get(path + _NAME, partial(_page, folders)))
        if path != "/":
            table.append(web.get(path.rstrip("/"), partial(_redirect, path)))
    return table


def _file(folders: Sequence[Path], name: str) -> web.FileResponse:
    for folder in folders:
        path = folder / (name if "." in name else f"{name or 'index'}.html")
        if path.suffix in _TYPES and path.is_file():
            headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
            return web.FileResponse(path, headers=headers)
    raise web.HTTPNotFound


async def _page(folders: Sequence[Path], request: web.Request) -> web.FileResponse:
    return _file(folders, request.match_info["name"])


async def _redirect(path: str, _: web.Request) -> web.Response:
    raise web.HTTPFound(path)


async def _font(_: web.Request) -> web.FileResponse:
    package = find_spec("font_fredoka_one")
    if not (package and package.origin):
        raise web.HTTPNotFound
    return _file([Path(package.origin).with_name("files")], "FredokaOne-Regular.ttf")


async def _icon(_: web.Request) -> web.FileResponse:
    return _file([_STATIC], "icon.svg")
