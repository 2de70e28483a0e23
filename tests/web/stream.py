"""A program's end of the event stream, for tests that need no browser."""

import asyncio
from contextlib import suppress

import aiohttp

from tests.web.served import NETWORK_NAME, PATIENCE


class Streams:
    def __init__(self):
        self._runner = asyncio.Runner()
        self._session = self.run(self._open_session())

    async def _open_session(self):
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    def run(self, work):
        async def patiently():
            async with asyncio.timeout(PATIENCE):
                return await work

        return self._runner.run(patiently())

    def __call__(self, box, *, network=False, key=None, **headers):
        if key:
            headers["Authorization"] = f"Bearer {key}"
        if network or key:
            headers["Host"] = f"{NETWORK_NAME}:{box.port}"
        address = f"{box.url}/api/v1/stream"
        return Stream(self, self.run(self._session.ws_connect(address, headers=headers)))

    def close(self):
        self.run(self._session.close())
        self._runner.close()


class Stream:
    def __init__(self, streams, socket):
        self._run, self.socket, self.heard = streams.run, socket, []

    def send(self, kind, **fields):
        self._run(self.socket.send_json({"type": kind, **fields}))

    def send_text(self, text):
        with suppress(ConnectionError):
            self._run(self.socket.send_str(text))

    def next(self, kind, holds=lambda event: True):
        async def listen():
            while True:
                self.heard.append(event := await self.socket.receive_json())
                if event["type"] == kind and holds(event):
                    return event

        return self._run(listen())

    def all_so_far(self):
        self.send("ping")
        self.next("pong")
        return self.heard

    def closing_code(self):
        async def listen():
            async for _ in self.socket:
                pass

        self._run(listen())
        return self.socket.close_code

    def close(self):
        self._run(self.socket.close())
