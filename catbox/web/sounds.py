"""The voice, as WAV files for a browser to play."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from catbox.core.cues import Name
from catbox.core.inputs import check_name
from catbox.devices.audio.voice import voice_of
from catbox.web.middleware import need_control, parsed
from catbox.web.state import STATE

Word = str | Annotated[int, Meta(ge=0, le=9999)] | Name

routes = web.RouteTableDef()


class Sentence(Struct, frozen=True, forbid_unknown_fields=True):
    words: Annotated[tuple[Word, ...], Meta(max_length=64)]


async def _wav(make: Callable[[], bytes]) -> web.Response:
    return web.Response(body=await asyncio.to_thread(make), content_type="audio/wav")


@routes.post("/api/v1/voice")
async def sentence(request: web.Request) -> web.Response:
    need_control(request)
    words = parsed(await request.read(), Sentence).words
    for word in words:
        if isinstance(word, Name) and word.name:
            check_name(word.name)
    return await _wav(lambda: voice_of(request.app[STATE].settings.sound).say_wav(words))


@routes.get("/api/v1/calls/{number:[1-9]|1[0-2]}")
async def call(request: web.Request) -> web.Response:
    need_control(request)  # it may be in the family's own voices
    number = int(request.match_info["number"])
    return await _wav(lambda: voice_of(request.app[STATE].settings.sound).call_wav(number))
