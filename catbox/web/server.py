"""aiohttp, on a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from catbox.web import api, door, pages, stream
from catbox.web.limits import LARGEST_MESSAGE, LONGEST_IDLE, MOST_CONNECTIONS
from catbox.web.middleware import add_headers, guard
from catbox.web.state import STATE, State

GOODBYE = 0.5  # seconds for the last events to get out

_log = logging.getLogger(__name__)
# Whatever sends broken HTTP has had its answer, and is no fault of the box.
_log.addFilter(lambda entry: not isinstance((entry.exc_info or (0, 0))[1], HttpProcessingError))


class _Full(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _application(state: State) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=LARGEST_MESSAGE)
    app[STATE] = state
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(lambda _: state.audience.dismiss(GOODBYE))
    for routes in (
        api.routes,
        door.routes,
        stream.routes,
        *state.site.routes(),
        pages.routes(state.site.pages),
    ):
        app.add_routes(routes)
    return app


class Server:
    """Returns once it is serving."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._stop = asyncio.Event()
        started: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(started)), name="aiohttp", daemon=True
        )
        self._thread.start()
        self._loop = started.result()

    def soon(self, function: Callable[..., object], *given: object) -> None:
        """Have the server's thread do something. Never blocks."""
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(function, *given)

    def close(self) -> None:
        self.soon(self._stop.set)
        self._thread.join(3 * GOODBYE)
        self.state.reader.shutdown(wait=False, cancel_futures=True)

    async def _serve(self, started: Future[asyncio.AbstractEventLoop]) -> None:
        try:
            runner = web.AppRunner(
                _application(self.state),
                access_log=None,
                logger=_log,
                shutdown_timeout=GOODBYE,
                keepalive_timeout=LONGEST_IDLE,
                auto_decompress=False,
            )
            await runner.setup()
            loop, server = asyncio.get_running_loop(), runner.server
            assert server
            listener = await loop.create_server(
                lambda: server() if len(server.connections) < MOST_CONNECTIONS else _Full(),
                sock=self.state.address.bind(),
            )
        except Exception as error:
            started.set_exception(error)
            return
        started.set_result(loop)
        await self._stop.wait()
        listener.close()
        await runner.cleanup()
