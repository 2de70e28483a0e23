"""What the web server serves. A further page folder or route table is listed here."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from catbox.app.catalogue import kind_of
from catbox.settings.model import Settings
from catbox.web.site import Site

if TYPE_CHECKING:
    from aiohttp.web import AbstractRouteDef

    from catbox.app.party.output import PartyOutput

_PACKAGE = Path(__file__).parents[1]

PAGES = {
    "/": [_PACKAGE / "app/page", _PACKAGE / "games/kitty/page"],
    "/cards/": [_PACKAGE / "games/cards/page"],
    "/party/": [_PACKAGE / "games/kitty/party/page"],
}


def site(settings: Settings, party: "PartyOutput | None" = None) -> Site:
    def routes() -> "list[Iterable[AbstractRouteDef]]":
        from catbox.app import history_routes
        from catbox.app.party import routes as party_routes
        from catbox.app.recording_routes import Studio

        return [
            history_routes.routes,
            Studio().routes(),
            *([party_routes.routes(party)] if party else []),
        ]

    return Site(settings.web, settings.sound, settings.wires(), kind_of, PAGES, routes)
