"""One connection to the event stream."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from aiohttp import WSCloseCode, WSMsgType, web

from catbox.web import limits


class Client:
    """Sending never waits: events queue here, and a client that lets them pile up is dropped."""

    def __init__(
        self, socket: web.WebSocketResponse, drop: Callable[[], None], address: str, control: bool
    ) -> None:
        self.address = address
        self.control = control
        self.tokens: tuple[str, ...] = ()
        self._socket = socket
        self._drop = drop
        self._unread: dict[int | str, bytes] = {}
        self._numbers = count()
        self._news = asyncio.Event()

    def send(self, event: bytes, replacing: str | None = None) -> None:
        """Of events that replace one another, a slow client gets only the latest."""
        key = replacing or next(self._numbers)
        self._unread.pop(key, None)
        self._unread[key] = event
        if len(self._unread) > limits.MOST_UNREAD:
            self._unread.clear()
            self._drop()
        self._news.set()

    async def write(self) -> None:
        with suppress(ConnectionError):
            while await self._news.wait():
                self._news.clear()
                while self._unread:
                    oldest = self._unread.pop(next(iter(self._unread)))
                    await self._socket.send_frame(oldest, WSMsgType.TEXT)

    async def close(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self._socket.close(code=WSCloseCode.GOING_AWAY)
        except (TimeoutError, RuntimeError):  # it does not read, or was still shaking hands
            self._drop()
