"""The family's own voice. An upload becomes a take, which is heard back, and then kept or not."""

import asyncio
import secrets
from typing import NamedTuple

from aiohttp import web
from msgspec import Struct

from catbox.app.catalogue import all_lines
from catbox.core.cues import Rerecorded
from catbox.core.errors import quoted
from catbox.core.family import Family, nobody_called
from catbox.core.inputs import check_name, person
from catbox.core.language import _, current
from catbox.devices.audio.decoding import LONGEST_SECONDS, ending_of
from catbox.devices.audio.own_voice import NAMES, OwnVoice
from catbox.devices.audio.recordings import LARGEST_FILE, clip_from, too_large
from catbox.devices.audio.samples import Samples
from catbox.devices.audio.vocabulary import LINES, clip_words
from catbox.devices.audio.wav import to_wav
from catbox.web import limits
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Token
from catbox.web.middleware import answer, control, need_control
from catbox.web.state import STATE, State

MOST_TAKES = 16  # that wait in memory to be kept; the oldest make way


class Subject(Struct, frozen=True, forbid_unknown_fields=True):
    """What a recording says: a clip or a name."""

    key: Token | None = None
    name: str | None = None


class Keep(Struct, frozen=True, forbid_unknown_fields=True):
    take: Token


class _Place(NamedTuple):
    shelf: str
    key: str


class _Take(NamedTuple):
    place: _Place
    samples: Samples


def _place_of(subject: Subject) -> _Place:
    match subject:
        case Subject(key=None, name=str(name)):
            check_name(name)
            return _Place(NAMES, name)
        case Subject(key=str(key), name=None):
            if key not in clip_words(all_lines()):
                raise HttpRefusal(404, f"There is no clip {quoted(key)}. GET recordings has them.")
            return _Place(current(), key)
    raise HttpRefusal(400, "Give either a key or a name.")


def _listing(own: OwnVoice, family: Family) -> dict[str, object]:
    """With the names of people who have left the family, so that those can be removed too."""
    kept_names, kept_clips = own.keys(NAMES), own.keys(current())
    gone = sorted(name for name in kept_names if not family.get(name))
    names = [*(each.name for each in family.people), *gone]
    # The games' own lines come first, the chant among them, and number words and the like last.
    clips = sorted(clip_words(all_lines()).items(), key=lambda clip: clip[0] in LINES)
    return {
        "largest": LARGEST_FILE,
        "seconds": LONGEST_SECONDS,
        "names": [{"name": name, "kept": person(name) in kept_names} for name in names],
        "clips": [{"key": key, "words": words, "kept": key in kept_clips} for key, words in clips],
    }


async def _file_in(request: web.Request) -> bytes:
    try:
        return await request.clone(client_max_size=LARGEST_FILE).read()
    except web.HTTPRequestEntityTooLarge:
        raise HttpRefusal(413, too_large()) from None


async def _tell_voices(state: State) -> None:
    await from_box(state.box.call(lambda: state.box.cue(Rerecorded())))


class Studio:
    """One server's takes. It works on one file at a time, as a Pi has little memory to spare."""

    def __init__(self) -> None:
        self._takes: dict[str, _Take] = {}
        self._trimming, self._writing = asyncio.Lock(), asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/v1/recordings", self._list),
            web.post("/api/v1/recordings/takes", self._upload),
            web.get("/api/v1/recordings/takes/{take}", self._play),
            web.post("/api/v1/recordings/keep", control(Keep)(self._keep)),
            web.post("/api/v1/recordings/remove", control(Subject)(self._remove)),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        state = request.app[STATE]
        return answer(await asyncio.to_thread(_listing, OwnVoice(state.data), state.box.family))

    async def _upload(self, request: web.Request) -> web.Response:
        need_control(request)
        box = request.app[STATE].box
        box.touched_at = box.now
        subject = Subject(request.query.get("key"), request.query.get("name"))
        place = await asyncio.to_thread(_place_of, subject)
        if subject.name and not box.family.get(subject.name):
            raise nobody_called(subject.name)
        if (request.content_length or 0) > LARGEST_FILE:
            raise HttpRefusal(413, too_large())
        async with self._trimming:
            data = await _file_in(request)
            samples = await asyncio.to_thread(clip_from, data, ending_of(data), subject.key or "")
        take = secrets.token_urlsafe(12)
        self._takes[take] = _Take(place, samples)
        limits.trim(self._takes, MOST_TAKES)
        return answer({"take": take})

    async def _play(self, request: web.Request) -> web.Response:
        need_control(request)
        take = self._find(request.match_info["take"])
        return web.Response(body=to_wav(take.samples), content_type="audio/wav")

    async def _keep(self, request: web.Request, keep: Keep) -> None:
        state = request.app[STATE]
        (shelf, key), samples = self._find(keep.take)
        if shelf == NAMES and not state.box.family.get(key):
            raise nobody_called(key)
        async with self._writing:
            await asyncio.to_thread(OwnVoice(state.data).keep, shelf, key, samples)
        await _tell_voices(state)

    async def _remove(self, request: web.Request, subject: Subject) -> None:
        state = request.app[STATE]
        place = await asyncio.to_thread(_place_of, subject)
        async with self._writing:
            await asyncio.to_thread(OwnVoice(state.data).remove, *place)
        await _tell_voices(state)

    def _find(self, take: str) -> _Take:
        if take not in self._takes:
            raise HttpRefusal(404, _("The box no longer has that recording. Record it again."))
        return self._takes[take]
