"""The other end of the event stream, for programs in a process of their own."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncGenerator, Generator
from contextlib import suppress
from typing import TypedDict
from urllib.parse import quote

import aiohttp
from yarl import URL

from catbox.core.errors import Refusal, quoted
from catbox.web.settings import WebSettings

HERE = f"http://127.0.0.1:{WebSettings().port}"
RETRY = 1  # seconds
PATIENCE = 10  # seconds, to connect; and of silence before the box is asked if it is there
_NEEDS_A_KEY = (
    "The box at {box} has not let this program in. Make a key on its Devices page, "
    "and give it with --key or CATBOX_KEY."
)


class Player(TypedDict):
    id: str
    name: str
    seat: str
    bot: bool


class Verdict(TypedDict):
    player: str
    player_id: str
    seat: str
    verdict: str
    points: int
    sentence: str
    time_ms: float
    reaction_ms: float | None
    margin_ms: float | None
    head_start_ms: float
    photo_finish: bool
    by_look: bool
    unsure: bool
    overruled: str | None


class _Always(TypedDict):
    type: str
    run: str
    seq: int


class Event(_Always, total=False):
    """One thing that happened, as docs/events.md has it. `type` says which fields it has."""

    game: str
    game_id: str
    count: int | None
    players: list[Player]
    format: str
    guests: bool
    resumed: bool
    scores: dict[str, int]
    winners: list[str]
    player: str
    # Kitty Cat
    die: str
    cat: str
    frozen: str | None
    number: int
    throw: int
    verdicts: list[Verdict]
    change: str
    # Cats Chase Mice
    real_cards: bool
    round: int
    dealer: str
    what: str
    card: int | str
    top: int | str
    old: int | str
    slot: int
    other: str
    other_slot: int
    used: bool
    knocked: bool
    hands: dict[str, list[int | str]]
    totals: dict[str, int]


def watch(
    url: str = HERE, *, key: str | None = None, from_start: bool = False
) -> Generator[Event, None, None]:
    """Yield the events of the box at `url`, once each and in order, for ever.

    They begin from now, or with `from_start` from when the box was started. `key` is one that the
    box's Devices page made, and is otherwise taken from CATBOX_KEY. Raises `Refusal` if there is
    no box there, or if it needs a key. Once connected, it waits for a box that has gone.
    """
    events = _events(_stream_url(url), key or os.environ.get("CATBOX_KEY", ""), from_start)
    # On a thread of its own, so that it also works where an event loop is running already.
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="catbox.watch", daemon=True)
    thread.start()

    async def following() -> Event:
        return await anext(events)

    async def leave() -> None:
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
            await asyncio.wait([task])
        await events.aclose()

    try:
        while True:
            yield asyncio.run_coroutine_threadsafe(following(), loop).result()
    finally:
        if not sys.is_finalizing():  # when the thread can no longer run
            asyncio.run_coroutine_threadsafe(leave(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()


def _stream_url(text: str) -> URL:
    """The stream's address, from a bare host or the address of any of the box's pages."""
    try:
        url = URL(text if "://" in text else f"http://{text}")
        if "://" not in text and url.explicit_port is None:
            url = url.with_port(WebSettings().port)
        if url.host and url.scheme in ("http", "https", "ws", "wss"):
            return url.with_path("/api/v1/stream")
    except ValueError:
        pass
    raise Refusal(f"{quoted(text)} is not an address. Give one such as {HERE}.")


async def _events(url: URL, key: str, from_start: bool) -> AsyncGenerator[Event, None]:
    place: dict[str, str | int] = {"after": 0} if from_start else {}
    headers = {"Authorization": f"Bearer {quote(key.strip())}"}
    timeout = aiohttp.ClientTimeout(PATIENCE)
    async with aiohttp.ClientSession(headers=headers, timeout=timeout) as session:
        while True:
            with suppress(aiohttp.ClientError, OSError, ValueError, LookupError, TypeError):
                async with session.ws_connect(url, params=place, heartbeat=PATIENCE) as socket:
                    async for frame in socket:
                        news = frame.json()
                        if news["type"] == "hello" and news.get("watch") is False:
                            raise Refusal(_NEEDS_A_KEY.format(box=url.origin()))
                        if news["type"] == "hello" and "run" not in place:
                            place = {"run": news["run"], "after": news["seq"]}
                        elif news["type"] == "event":
                            event: Event = news["event"]
                            place = {"run": event["run"], "after": event["seq"]}
                            yield event
            if "run" not in place:
                cure = "Start it with --web, or give its address in numbers."
                raise Refusal(f"No catbox answers at {url.origin()}. {cure}")
            await asyncio.sleep(RETRY)
