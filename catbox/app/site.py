"""What the web server serves: the box's own pages and routes, and each game's."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from catbox.core.catalogue import kinds
from catbox.web.site import Site

if TYPE_CHECKING:
    from aiohttp.web import AbstractRouteDef

    from catbox.app.assembly import Rig
    from catbox.devices.audio.voice import Voice


def site(rig: "Rig") -> Site:
    def routes() -> "list[Iterable[AbstractRouteDef]]":
        from catbox.app import history_routes, upkeep_routes, wifi_routes
        from catbox.app.backup_routes import BackupRoutes
        from catbox.app.recording_routes import Studio

        return [
            history_routes.routes,
            BackupRoutes(rig).routes(),
            Studio().routes(),
            upkeep_routes.routes(rig),
            wifi_routes.routes(rig.wifi),
            *(kind.routes(rig) for kind in kinds().values()),
        ]

    def voice() -> "Voice":
        from catbox.devices.audio.voice import Voice

        return Voice(settings.sound, rig.folder.path, rig.items)

    def guest_pass() -> str | None:
        return next(filter(None, (kind.guest_pass(rig) for kind in kinds().values())), None)

    guest_pages = [page for kind in kinds().values() for page in kind.guest_pages]
    pages = {"/": [Path(__file__).parent / "page"]}
    for kind in kinds().values():
        for path, folder in kind.pages.items():
            pages.setdefault(path, []).append(folder)
    settings = rig.settings
    return Site(
        settings.web,
        settings.sound,
        voice,
        settings.wires(),
        pages,
        guest_pages,
        guest_pass,
        routes,
        settings.mqtt.tls,
    )
