"""The upkeep page's own routes: the doctor, the report and the natural voice."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Literal

from aiohttp import web

from catbox.runtime import systemd
from catbox.web.api import from_box
from catbox.web.messages import Body
from catbox.web.middleware import answer, control, need_control

if TYPE_CHECKING:
    from catbox.app.assembly import Rig
    from catbox.app.natural_voice import VoiceJob


class VoiceCommand(Body, frozen=True):
    do: Literal["fetch", "stop"]


def routes(rig: "Rig") -> list[web.RouteDef]:
    turn = asyncio.Lock()
    job: VoiceJob | None = None

    async def voice_job() -> "VoiceJob":
        nonlocal job
        if not job:
            from catbox.app.natural_voice import VoiceJob

            job = VoiceJob(rig.box, rig.folder.path)
            await from_box(rig.box.call(partial(rig.box.add_output, job)))
        return job

    async def doctor(request: web.Request) -> web.Response:
        need_control(request)
        async with turn:
            return answer(await asyncio.to_thread(_findings, rig))

    async def report(request: web.Request) -> web.Response:
        need_control(request)
        async with turn:
            text = await asyncio.to_thread(_report, rig)
        name = 'attachment; filename="catbox-report.txt"'
        return web.Response(text=text, headers={"Content-Disposition": name})

    async def show(request: web.Request) -> web.Response:
        need_control(request)
        voice = await asyncio.to_thread((await voice_job()).view)
        return answer({"installed": systemd.can_power_off(), "voice": voice})

    @control(VoiceCommand)
    async def voice(_request: web.Request, command: VoiceCommand) -> None:
        job = await voice_job()
        await asyncio.to_thread(job.start if command.do == "fetch" else job.close)

    return [
        web.get("/api/v1/doctor", doctor),
        web.get("/api/v1/report", report),
        web.get("/api/v1/upkeep", show),
        web.post("/api/v1/upkeep/voice", voice),
    ]


def _findings(rig: "Rig") -> object:
    from catbox.app.doctor.examine import examine
    from catbox.app.doctor.findings import summary
    from catbox.app.doctor.system import System

    return summary(examine(System(rig=rig), rig.plan.config, rig.folder.path), "title", "page")


def _report(rig: "Rig") -> str:
    from catbox.app.doctor.report import report

    return report(rig)
