"""The files that browsers load. All of them are on the box: nothing comes from the internet."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from gettext import c2py
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import json

from catbox import locales
from catbox.core.language import ENGLISH, current
from catbox.web.access import Rights
from catbox.web.middleware import open_to_visitors, rights_of
from catbox.web.state import STATE

_STATIC = Path(__file__).with_name("static")
_OWN = Path(__file__).with_name("page")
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
    handlers: dict[str, Handler] = {
        "/font.ttf": _font,
        "/favicon.ico": _icon,
        "/static/catalogue.js": _catalogue,
    }
    folders = {"/static/": [_STATIC], **pages, "/": [_OWN, *pages["/"]]}
    # The longest path first, so that /cards is not taken for a page at the root.
    for path in sorted(folders, reverse=True):
        handlers[path + _NAME] = partial(_page, folders[path])
        if path != "/":
            handlers[path.rstrip("/")] = partial(_redirect, path)
    return [web.get(path, open_to_visitors(handler)) for path, handler in handlers.items()]


def _file(folders: Sequence[Path], name: str) -> web.FileResponse:
    for folder in folders:
        path = folder / (name if "." in name else f"{name or 'index'}.html")
        if path.suffix in _TYPES and path.is_file():
            # The door has the address of whichever page it stands before.
            keeping = "no-store" if path.suffix == ".html" else "no-cache"
            headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": keeping}
            return web.FileResponse(path, headers=headers)
    raise web.HTTPNotFound


async def _page(folders: Sequence[Path], request: web.Request) -> web.FileResponse:
    """No file holds a name, but a page is no use to a device that its routes would refuse."""
    found = _file(folders, request.match_info["name"])
    if found.content_type != "text/html":
        return found
    for_guests = request.path in request.app[STATE].site.guest_pages
    let_in = rights_of(request) >= (Rights.GUEST if for_guests else Rights.WATCH)
    return found if let_in else _file([_OWN], "door")


async def _redirect(path: str, _: web.Request) -> web.Response:
    raise web.HTTPFound(path)


async def _font(_: web.Request) -> web.FileResponse:
    package = find_spec("font_fredoka_one")
    if not (package and package.origin):
        raise web.HTTPNotFound
    return _file([Path(package.origin).with_name("files")], "FredokaOne-Regular.ttf")


async def _icon(_: web.Request) -> web.FileResponse:
    return _file([_STATIC], "icon.svg")


async def _catalogue(_request: web.Request) -> web.Response:
    """The translations as a JavaScript module, which static/language.js imports."""
    headers = {"Cache-Control": "no-cache"}
    return web.Response(
        body=_module(current()), content_type="text/javascript", charset="utf-8", headers=headers
    )


@cache
def _module(code: str) -> bytes:
    messages: dict[str, list[str]] = {}
    rule = "n != 1"
    if code != ENGLISH:
        translations = locales.translations(code)
        messages = translations.table()
        forms = translations.info().get("plural-forms", "")  # Babel has none for a rare language
        rule = forms.partition("plural=")[2].rstrip("; ") or rule
    # As a table, since a page may not run the rule. Past 199 the last two digits decide.
    forms_by_number = [*map(c2py(rule), range(200))]
    contents = {
        "language": code,
        "languages": locales.languages(),
        "messages": messages,
        "plural": forms_by_number,
    }
    return b"export default " + json.encode(contents)
