"""What the routes share. Only the server's thread touches it."""

import secrets
from asyncio import Future
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import web

from catbox.core.cues import Called, Calling, Cue, Hush, Notice, Say, Scene, Volume
from catbox.runtime.loop import Box
from catbox.settings.model import Settings
from catbox.web.address import Address
from catbox.web.audience import Audience
from catbox.web.auth import Keys
from catbox.web.browser_speaker import BrowserSpeaker
from catbox.web.client import Client
from catbox.web.limits import Allowance
from catbox.web.messages import event
from catbox.web.virtual_mat import VirtualMat


class State:
    def __init__(
        self,
        box: Box,
        address: Address,
        keys: Keys,
        data: Path,
        settings: Settings,
        mat: VirtualMat | None,
    ) -> None:
        self.box, self.address, self.keys, self.data = box, address, keys, data
        self.settings, self.mat = settings, mat
        self.audience = Audience(keys)
        self.speaker = BrowserSpeaker(mat)
        self.run = secrets.token_hex(8)
        self.volume = settings.sound.volume
        self.allowances: dict[str, Allowance] = {}
        self.done: dict[object, Future[object]] = {}
        self.reader = ThreadPoolExecutor(1, "web reader")
        self.code_telling = Allowance(rate=1 / 30, burst=1)

    def hear(self, cue: Cue, speaks: bool) -> None:
        audience = self.audience
        if speaks and isinstance(cue, (Say, Calling)):
            self.speaker.speak(cue)
        match cue:
            case Scene():
                audience.show(cue)
            case Say() if cue.text:
                audience.tell(event("say", text=cue.text, aside=cue.aside))
            case Called():
                audience.tell(event("called", number=cue.number))
            case Hush():
                self.speaker.hush()
            case Notice():
                audience.tell(event("notice", text=cue.text), controllers_only=True)
            case Volume():
                self.volume = cue.percent
                audience.tell(event("volume", percent=cue.percent))

    def about(self, control: bool) -> dict[str, object]:
        return {
            "run": self.run,
            "control": control,
            "virtual": self.mat is not None,
            "shared": self.address.is_shared,
        }

    def greet(self, client: Client, *, reply: bool) -> None:
        client.send(event("hello", **self.about(client.control), reply=reply))
        client.send(event("volume", percent=self.volume))
        self.audience.catch_up(client)

    def part(self, client: Client) -> None:
        self.speaker.leave(client)
        self.audience.leave(client)


STATE = web.AppKey("house", State)
