"""The files that browsers load. All of them are on the box: nothing comes from the internet."""

from importlib.util import find_spec
from pathlib import Path

from aiohttp import web

from catbox.app.catalogue import GAMES

_WEB = Path(__file__).parent
_GAMES = _WEB.parent / "games"
# Not left to `mimetypes`, which on some systems calls JavaScript plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_NAME = r"{name:(?:[a-z0-9_-]{1,40}(?:\.[a-z]{2,4})?)?}"
_GAME = "{game:" + "|".join(GAMES) + "}"

routes = web.RouteTableDef()


def _file(folder: Path, name: str) -> web.FileResponse:
    path = folder / (name if "." in name else f"{name or 'index'}.html")
    if path.suffix not in _TYPES or not path.is_file():
        raise web.HTTPNotFound
    return web.FileResponse(
        path, headers={"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
    )


@routes.get("/font.ttf")
async def font(_: web.Request) -> web.FileResponse:
    package = find_spec("font_fredoka_one")
    if not (package and package.origin):
        raise web.HTTPNotFound
    return _file(Path(package.origin).with_name("files"), "FredokaOne-Regular.ttf")


@routes.get("/favicon.ico")
async def icon(_: web.Request) -> web.FileResponse:
    return _file(_WEB / "static", "icon.svg")


@routes.get(f"/static/{_NAME}")
async def shared(request: web.Request) -> web.FileResponse:
    return _file(_WEB / "static", request.match_info["name"])


@routes.get(f"/{_GAME}")
async def to_game(request: web.Request) -> web.Response:
    raise web.HTTPFound(f"/{request.match_info['game']}/")


@routes.get(f"/{_GAME}/{_NAME}")
async def game_page(request: web.Request) -> web.FileResponse:
    return _file(_GAMES / request.match_info["game"] / "page", request.match_info["name"])


@routes.get(f"/{_NAME}")
async def page(request: web.Request) -> web.FileResponse:
    name = request.match_info["name"]
    home = name.startswith(("index", "home")) or not name
    return _file(_WEB.parent / "app" / "page" if home else _GAMES / "kitty" / "page", name)
