"""Asks a box for everything, as a device that was never let in, and prints all that it is given.

Run as a script in another network namespace: visitor.py URL KEY, with the routes on standard input.
"""

import asyncio
import json
import sys
from contextlib import suppress

import aiohttp


async def walk(url, key, routes):
    headers = {"Authorization": f"Bearer {key}"}
    async with aiohttp.ClientSession(url, headers=headers) as session:
        for method, path in routes:
            body = b"{}" if method == "POST" else None
            while True:
                async with session.request(method, path, data=body) as answer:
                    given = (await answer.read()).decode(errors="replace")
                if "Too many requests" not in given:
                    break
                await asyncio.sleep(0.2)
            print(json.dumps([method, path, answer.status, f"{answer.headers} {given}"]))
        for first in ({"type": "hello", "key": key}, {"type": "ping"}, "rubbish"):
            async with session.ws_connect("/api/v1/stream?after=0") as stream:
                with suppress(ConnectionError):
                    await stream.send_json(first)
                frames = [frame.data async for frame in stream]
            print(json.dumps(["STREAM", "", stream.close_code, " ".join(frames)]))


asyncio.run(walk(sys.argv[1], sys.argv[2], json.load(sys.stdin)))
