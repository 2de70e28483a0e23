"""What the web server serves. A further page folder or route table is listed here."""

from pathlib import Path
from typing import TYPE_CHECKING

from catbox.app.catalogue import kind_of
from catbox.settings.model import Settings
from catbox.web.site import Site

if TYPE_CHECKING:
    from aiohttp.web import RouteTableDef

    from catbox.app.party.output import PartyOutput

_PACKAGE = Path(__file__).parents[1]

PAGES = {
    "/": [_PACKAGE / "app/page", _PACKAGE / "games/kitty/page"],
    "/cards/": [_PACKAGE / "games/cards/page"],
    "/party/": [_PACKAGE / "games/kitty/party/page"],
}


def site(settings: Settings, party: "PartyOutput | None" = None) -> Site:
    def routes() -> "list[RouteTableDef]":
        from catbox.app import history_routes
        from catbox.app.party import routes as party_routes

        return [history_routes.routes, *([party_routes.routes(party)] if party else [])]

    return Site(settings.web, settings.sound, settings.wires(), kind_of, PAGES, routes)
