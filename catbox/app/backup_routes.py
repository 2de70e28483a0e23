"""`GET backup` and `POST restore`, for those with control."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from aiohttp import web

from catbox.core.language import _
from catbox.journal.copies import SCRATCH
from catbox.journal.database import explained
from catbox.web.errors import HttpRefusal
from catbox.web.middleware import answer, need_control

if TYPE_CHECKING:
    from catbox.app.assembly import Rig

LARGEST = 2**30  # bytes of an uploaded backup
PIECE = 2**18


class BackupRoutes:
    """Each works in a scratch folder inside the data folder, since a Pi's /tmp is its memory."""

    def __init__(self, rig: "Rig") -> None:
        self._rig = rig
        self._turn = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/v1/backup", self._download, allow_head=False),
            web.post("/api/v1/restore", self._restore),
        ]

    def _scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory("", SCRATCH, self._rig.folder.path, ignore_cleanup_errors=True)

    async def _download(self, request: web.Request) -> web.StreamResponse:
        from catbox.journal.backup import backup
        from catbox.journal.history import date_label

        need_control(request)
        rig = self._rig
        async with self._turn:
            await asyncio.to_thread(rig.journal.flush)
            with explained(rig.folder.path), self._scratch() as scratch:
                made = Path(scratch, "backup.db")
                await asyncio.to_thread(backup, rig.folder.path, made, rig.settings_file)
                size, file = made.stat().st_size, made.open("rb")  # which outlives its name
        day = (date_label(int(time.time())) or "backup")[:10]
        headers = {"Content-Disposition": f'attachment; filename="catbox-{day}.db"'}
        response = web.StreamResponse(headers=headers)
        response.content_type, response.content_length = "application/octet-stream", size
        with file, suppress(ConnectionError):
            await response.prepare(request)
            while piece := await asyncio.to_thread(file.read, PIECE):
                await response.write(piece)
        return response

    async def _restore(self, request: web.Request) -> web.StreamResponse:
        """The body is the file. Once it has been checked, the box restarts with it."""
        from catbox.app.restoring import stage_restore

        need_control(request)
        rig = self._rig
        _check_size(request.content_length or 0)
        async with self._turn:
            with explained(rig.folder.path):
                scratch = self._scratch()
            with scratch:
                upload = Path(scratch.name, "upload.db")
                with upload.open("wb", buffering=0) as file:
                    async for piece in request.content.iter_chunked(PIECE):
                        _check_size(file.tell() + len(piece))
                        with explained(rig.folder.path):
                            await asyncio.to_thread(file.write, piece)
                contents = await asyncio.to_thread(
                    stage_restore, rig.folder.path, upload, rig.settings_file, keep_address=True
                )
        response = answer(contents._asdict())
        try:
            await response.prepare(request)
            await response.write_eof()
        finally:
            rig.restart()
        return response


def _check_size(size: int) -> None:
    if size > LARGEST:
        raise HttpRefusal(413, _("That file is too large to be a backup. Nothing was changed."))
