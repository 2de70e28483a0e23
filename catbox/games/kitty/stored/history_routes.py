"""The web API's records and their chart."""

from aiohttp import web

from catbox.app.history_routes import is_translated, read
from catbox.web.middleware import answer


async def all_records(request: web.Request) -> web.Response:
    from catbox.games.kitty.history.records import records

    return answer(await read(request, lambda data: records(data, spoken=is_translated(request))))


async def chart(request: web.Request) -> web.Response:
    from catbox.games.kitty.history.chart import progress_svg
    from catbox.games.kitty.history.records import records

    svg = await read(request, lambda data: progress_svg(records(data, spoken=True).players))
    return web.Response(text=svg, content_type="image/svg+xml")


routes = [web.get("/api/v1/records", all_records), web.get("/api/v1/records/chart.svg", chart)]
