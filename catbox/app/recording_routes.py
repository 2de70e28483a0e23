"""The family's own voice. An upload becomes a take, which is heard back, and then kept or not."""

import asyncio
import secrets
from typing import NamedTuple

from aiohttp import web

from catbox.core.cues import Rerecorded
from catbox.core.errors import quoted
from catbox.core.family import Family, nobody_called
from catbox.core.language import _, current
from catbox.devices.audio.recordings import (
    LARGEST_FILE,
    LONGEST_SECONDS,
    NAMES,
    Recordings,
    too_large,
)
from catbox.devices.audio.samples import Samples, to_wav
from catbox.devices.audio.vocabulary import LINES, all_lines, clip_words
from catbox.journal.items import JournalItems
from catbox.web import limits
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Body, Token
from catbox.web.middleware import answer, control, need_control
from catbox.web.state import STATE, State

MOST_TAKES = 16  # that wait in memory to be kept; the oldest make way


class Subject(Body, frozen=True):
    """What a recording says: a clip, or the name of a person, given by name or id."""

    key: Token | None = None
    name: str | None = None


class KeepTake(Body, frozen=True):
    take: Token


class _Place(NamedTuple):
    shelf: str
    key: str


class _Take(NamedTuple):
    place: _Place
    samples: Samples


def _place_of(subject: Subject, family: Family) -> _Place:
    match subject:
        case Subject(key=None, name=str(name)):
            found = family.find(name)
            if not found or found.status == "guest":
                raise nobody_called(name)
            return _Place(NAMES, found.id)
        case Subject(key=str(key), name=None):
            if key not in clip_words(all_lines()):
                raise HttpRefusal(404, f"There is no clip {quoted(key)}. GET recordings has them.")
            return _Place(current(), key)
    raise HttpRefusal(400, "Give either a key or a name.")


def _listing(own: Recordings, family: Family) -> dict[str, object]:
    """With the names of people who have left the family, so that those can be removed too."""
    kept_names, kept_clips = own.keys(NAMES), own.keys(current())
    gone = [each for each in family.everyone if each.status == "former" and each.id in kept_names]
    # The games' own lines come first, the chant among them, and number words and the like last.
    clips = sorted(clip_words(all_lines()).items(), key=lambda clip: clip[0] in LINES)
    return {
        "largest": LARGEST_FILE,
        "seconds": LONGEST_SECONDS,
        "names": [
            {"name": each.name, "id": each.id, "kept": each.id in kept_names}
            for each in (*family.people, *gone)
        ],
        "clips": [{"key": key, "words": words, "kept": key in kept_clips} for key, words in clips],
    }


def _recordings(state: State) -> Recordings:
    return Recordings(JournalItems(state.data))


def _clip_from(data: bytes, key: str) -> Samples:
    from catbox.devices.audio.trimming import clip_from  # loads the decoder

    return clip_from(data, key)


async def _file_in(request: web.Request) -> bytes:
    try:
        return await request.clone(client_max_size=LARGEST_FILE).read()
    except web.HTTPRequestEntityTooLarge:
        raise HttpRefusal(413, too_large()) from None


async def _tell_voices(state: State) -> None:
    await from_box(state.box.call(lambda: state.box.cue(Rerecorded())))


class Studio:
    """The routes, and the takes that wait. One file is decoded at a time, to spare memory."""

    def __init__(self) -> None:
        self._takes: dict[str, _Take] = {}
        self._trimming = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/v1/recordings", self._list),
            web.post("/api/v1/recordings/takes", self._upload),
            web.get("/api/v1/recordings/takes/{take}", self._play),
            web.post("/api/v1/recordings/keep", control(KeepTake)(self._keep)),
            web.post("/api/v1/recordings/remove", control(Subject)(self._remove)),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        state = request.app[STATE]
        return answer(await asyncio.to_thread(_listing, _recordings(state), state.box.home.family))

    async def _upload(self, request: web.Request) -> web.Response:
        need_control(request)
        box = request.app[STATE].box
        box.touched_at = box.now
        subject = Subject(request.query.get("key"), request.query.get("name"))
        place = await asyncio.to_thread(_place_of, subject, box.home.family)
        if (request.content_length or 0) > LARGEST_FILE:
            raise HttpRefusal(413, too_large())
        async with self._trimming:
            data = await _file_in(request)
            samples = await asyncio.to_thread(_clip_from, data, subject.key or "")
        take = secrets.token_urlsafe(12)
        self._takes[take] = _Take(place, samples)
        limits.trim(self._takes, MOST_TAKES)
        return answer({"take": take})

    async def _play(self, request: web.Request) -> web.Response:
        need_control(request)
        take = self._find(request.match_info["take"], request.app[STATE].box.home.family)
        return web.Response(body=to_wav(take.samples), content_type="audio/wav")

    async def _keep(self, request: web.Request, keep: KeepTake) -> None:
        state = request.app[STATE]
        (shelf, key), samples = self._find(keep.take, state.box.home.family)
        await asyncio.to_thread(_recordings(state).keep, shelf, key, samples)
        await _tell_voices(state)

    async def _remove(self, request: web.Request, subject: Subject) -> None:
        state = request.app[STATE]
        place = await asyncio.to_thread(_place_of, subject, state.box.home.family)
        await asyncio.to_thread(_recordings(state).remove, *place)
        await _tell_voices(state)

    def _find(self, take: str, family: Family) -> _Take:
        """A take of someone who has since been forgotten is gone too."""
        found = self._takes.get(take)
        if not found or (found.place.shelf == NAMES and not family.by_id(found.place.key)):
            self._takes.pop(take, None)
            raise HttpRefusal(404, _("The box no longer has that recording. Record it again."))
        return found
