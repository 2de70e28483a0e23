"""The party's routes. Its guests may watch; the names in full, and every change, need control."""

import asyncio
import io
from contextlib import suppress

from aiohttp import web
from msgspec import Raw

from catbox.core.errors import Refusal
from catbox.core.language import _, current
from catbox.games.kitty.party import commands
from catbox.games.kitty.party.output import PartyOutput
from catbox.web.access import Rights
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal
from catbox.web.middleware import answer, control, need_control, open_to_guests, rights_of
from catbox.web.state import STATE

LONGEST_WAIT = 10  # seconds, for a change


def routes(party: PartyOutput | None) -> web.RouteTableDef:
    table = web.RouteTableDef()
    if party is None:
        return table

    def invitation(request: web.Request) -> str | None:
        """The link for guests. One who has it already is not shown it."""
        home, key = request.app[STATE].address.public_url, party.shown.guest_pass
        shown = home and key and rights_of(request) >= Rights.WATCH
        return f"{home}party/tv#pass={key}" if shown else None

    @table.get("/api/v1/party")
    @open_to_guests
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
        version, view, _pass = party.shown
        if rights_of(request) < Rights.GUEST:  # they were shut out as they waited
            raise HttpRefusal(401, _("Enter the box's code first."))
        more = {"invitation": invitation(request), "language": current()}
        return answer({"version": version, "party": Raw(view), **more})

    @table.get("/api/v1/party/invitation.svg")
    async def qr_code(request: web.Request) -> web.Response:
        import segno

        if not (link := invitation(request)):
            raise web.HTTPNotFound
        segno.make_qr(link).save(picture := io.BytesIO(), kind="svg", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    @table.post("/api/v1/party")
    @control(commands.Command)
    async def obey(_request: web.Request, command: commands.Command) -> None:
        await from_box(party.obey(command))

    @table.post("/api/v1/party/names")
    async def add(request: web.Request) -> web.Response:
        from catbox.games.kitty.party import tables

        need_control(request)
        try:
            data = await request.clone(client_max_size=tables.LARGEST_WORKBOOK + 1).read()
            typed = (request.charset or "").lower() == "utf-8"  # so nothing need be guessed
            read = await asyncio.to_thread(tables.from_file, data, _("That list"), typed=typed)
        except web.HTTPRequestEntityTooLarge:
            raise HttpRefusal(413, str(tables.TooLarge(_("That list"), workbook=True))) from None
        except Refusal as refusal:
            status = 413 if isinstance(refusal, tables.TooLarge) else 400
            raise HttpRefusal(status, str(refusal)) from None
        rows = await from_box(party.add(read))
        added, known = [r.name for r in rows if not r.left_out], [r.left_out for r in rows]
        left_out = len(rows) - len(added)
        return answer({"added": added, "known": known.count("repeated"), "left_out": left_out})

    @table.get("/api/v1/party/lists")
    async def lists(request: web.Request) -> web.Response:
        from catbox.games.kitty.party.class_list import COLUMNS
        from catbox.games.kitty.party.view import lists_of

        need_control(request)
        found = []
        with suppress(Refusal):  # there is no party
            found = await from_box(party.read(lists_of))
        columns = {key: _(words) for key, words in COLUMNS.items()}
        secret = await from_box(party.send(lambda runner: runner.secret))
        return answer({"lists": found, "columns": columns, "secret": secret})

    @table.get("/api/v1/party/certificates")
    async def certificates(request: web.Request) -> web.Response:
        from catbox.games.kitty.party import awards

        need_control(request)
        return answer(list((await from_box(party.read(awards.certificates))).values()))

    @table.get("/api/v1/party/results.csv")
    async def results(request: web.Request) -> web.Response:
        from catbox.games.kitty.party import awards

        need_control(request)
        return web.Response(
            text=await from_box(party.read(awards.results_csv)),
            content_type="text/csv",
            headers={"Content-Disposition": 'attachment; filename="party.csv"'},
        )

    return table
