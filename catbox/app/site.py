"""What the web server serves. A further page folder or route table is listed here."""

from pathlib import Path
from typing import TYPE_CHECKING

from catbox.app.catalogue import kind_of
from catbox.settings.model import Settings
from catbox.web.site import Site

if TYPE_CHECKING:
    from aiohttp.web import RouteTableDef

_PACKAGE = Path(__file__).parents[1]

PAGES = {
    "/": [_PACKAGE / "app/page", _PACKAGE / "games/kitty/page"],
    "/cards/": [_PACKAGE / "games/cards/page"],
}


def _routes() -> "list[RouteTableDef]":
    from catbox.app import history_routes

    return [history_routes.routes]


def site(settings: Settings) -> Site:
    return Site(settings.web, settings.sound, settings.wires(), kind_of, PAGES, _routes)
