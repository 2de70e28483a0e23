"""The party's routes. Anyone may watch; the names in full, and every change, need control."""

import asyncio
from contextlib import suppress

from aiohttp import web
from msgspec import Raw

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.games.kitty.party import awards, commands
from catbox.games.kitty.party.class_list import LARGEST, entries_in, entries_in_file, too_large
from catbox.games.kitty.party.output import PartyOutput
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal
from catbox.web.middleware import answer, control, need_control

LONGEST_WAIT = 10  # seconds, for a change


def routes(party: PartyOutput | None) -> web.RouteTableDef:
    table = web.RouteTableDef()
    if party is None:
        return table

    @table.get("/api/v1/party")
    async def show(request: web.Request) -> web.Response:
        changed, loop = asyncio.Event(), asyncio.get_running_loop()

        def watcher() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(changed.set)

        party.watchers.add(watcher)
        try:
            if request.query.get("after") == party.shown.version:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), LONGEST_WAIT)
        finally:
            party.watchers.discard(watcher)
        version, view = party.shown
        return answer({"version": version, "party": Raw(view)})

    @table.post("/api/v1/party")
    @control(commands.Command)
    async def obey(_request: web.Request, command: commands.Command) -> None:
        await from_box(party.obey(command))

    @table.post("/api/v1/party/names")
    async def add(request: web.Request) -> web.Response:
        need_control(request)
        try:
            data = await request.clone(client_max_size=LARGEST + 1).read()
            if (request.charset or "").lower() == "utf-8":  # typed, so nothing need be guessed
                entries = await asyncio.to_thread(entries_in, data.decode(errors="replace"))
            else:
                entries = await asyncio.to_thread(entries_in_file, data, _("That list"))
        except web.HTTPRequestEntityTooLarge:
            raise HttpRefusal(413, too_large(_("That list"))) from None
        except Refusal as refusal:
            raise HttpRefusal(400, str(refusal)) from None
        added = await from_box(party.add(entries))
        return answer({"added": added, "known": len(entries) - len(added)})

    @table.get("/api/v1/party/certificates")
    async def certificates(request: web.Request) -> web.Response:
        need_control(request)
        return answer(list((await from_box(party.read(awards.certificates))).values()))

    @table.get("/api/v1/party/results.csv")
    async def results(request: web.Request) -> web.Response:
        need_control(request)
        return web.Response(
            text=await from_box(party.read(awards.results_csv)),
            content_type="text/csv",
            headers={"Content-Disposition": 'attachment; filename="party.csv"'},
        )

    return table
