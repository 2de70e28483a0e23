"""What the routes share. Only the server's thread touches it."""

from asyncio import Future
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import web
from msgspec import Raw

from catbox.core.catalogue import kinds
from catbox.core.cues import (
    Called,
    Calling,
    Cue,
    Flush,
    Hush,
    Language,
    Notice,
    Numbered,
    People,
    Rerecorded,
    Say,
    Scene,
    Volume,
)
from catbox.core.language import _, current
from catbox.runtime.loop import Box
from catbox.web.access import Access, Rights, matches
from catbox.web.address import Address
from catbox.web.audience import Audience, Client
from catbox.web.browser_speaker import BrowserSpeaker
from catbox.web.limits import Allowance
from catbox.web.messages import event
from catbox.web.site import Site
from catbox.web.virtual_mat import VirtualMat


class State:
    def __init__(
        self,
        box: Box,
        address: Address,
        access: Access,
        data: Path,
        site: Site,
        mat: VirtualMat | None,
    ) -> None:
        self.box, self.address, self.access, self.data = box, address, access, data
        self.site, self.mat = site, mat
        self.audience = Audience(access)
        self.speaker = BrowserSpeaker(mat)
        self.run = box.events.run
        self.volume = min(box.home.volume, site.sound.max_volume)
        self.allowances: dict[str, Allowance] = {}
        self.replies: dict[object, Future[object]] = {}  # by Idempotency-Key
        self.reader = ThreadPoolExecutor(1, "web reader")
        self.speaking_allowance = Allowance(rate=1 / 30, burst=1)

    @property
    def mid_throw(self) -> bool:
        return bool(self.audience.scene and self.audience.scene.mid_throw)

    def rights_of(self, key: str) -> Rights:
        is_pass = (guest_pass := self.site.guest_pass()) and matches(key, guest_pass)
        return Rights.GUEST if is_pass else self.access.rights(key)

    def review_clients(self) -> None:
        """Hang up on any device that has been shut out."""
        for client in list(self.audience.clients):
            if client.key and self.access.rights(client.key) < Rights.WATCH:
                self.disconnect(client)
                client.turn_away()
        self.audience.tell(event("devices"), controllers_only=True, replacing="devices")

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
                self.volume = min(cue.percent, self.site.sound.max_volume)
                audience.tell(event("volume", percent=self.volume))
            case Language():
                audience.tell(event("language", language=cue.code))
            case People():
                audience.tell(event("family", **self.family()), replacing="family")
            case Rerecorded():
                audience.tell(event("recordings"), replacing="recordings")
            case Numbered():
                for client in audience.clients:
                    self.pass_on_events(client)
            case Flush():
                cue.done()

    def family(self) -> dict[str, object]:
        family = self.box.home.family
        others = [each for each in family.everyone if each.status != "family"]
        return {"people": family.people, "others": others}

    def about(self, rights: Rights) -> dict[str, object]:
        return {
            "run": self.run,
            "control": rights == Rights.CONTROL,
            "watch": rights >= Rights.WATCH,
            "virtual": self.mat is not None,
            "shared": self.address.is_shared,
            "language": current(),
            "games": {
                key: {"title": _(kind.title), "page": next(iter(kind.pages))}
                for key, kind in kinds().items()
            },
        }

    def greet(self, client: Client, *, reply: bool) -> None:
        client.send(event("hello", **self.about(client.rights), reply=reply, seq=client.seen))
        client.send(event("volume", percent=self.volume))
        self.audience.catch_up(client)
        client.send(event("family", **self.family()), "family")

    def pass_on_events(self, client: Client) -> None:
        """All that it has yet to be sent. They are wrapped, since the stream has a `call` too."""
        if client.seen is not None:
            client.seen, lines = self.box.events.since(client.seen)
            client.send_all([event("event", event=Raw(line)) for line in lines])

    def disconnect(self, client: Client) -> None:
        self.speaker.leave(client)
        self.audience.leave(client)


STATE = web.AppKey("state", State)
