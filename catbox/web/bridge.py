"""The web server, as one of the box's outputs."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from catbox.core.cues import Called, Calling, Cue, Hush, Notice, Say, Scene, Volume
from catbox.core.interfaces import Output
from catbox.runtime.loop import Box
from catbox.web.access import Access
from catbox.web.address import Address
from catbox.web.site import Site
from catbox.web.virtual_mat import VirtualMat

if TYPE_CHECKING:
    from catbox.devices.pins.simulated import SimPins
    from catbox.web.server import Server


class WebOutput(Output):
    """Add it before the speaker, and add its `mat`, if it has one, as a source."""

    name = "web server"
    hears = (Scene, Say, Calling, Called, Hush, Notice, Volume)

    def __init__(
        self,
        box: Box,
        site: Site,
        data: Path,
        pins: "SimPins | None" = None,
        port: int | None = None,
    ) -> None:
        self._box, self._site, self._data = box, site, data
        self._address = Address(site.settings, port)
        self._access = Access(data)
        self._server: Server | None = None
        self.mat = VirtualMat(pins.drive, self._interrupt) if pins else None

    @property
    def url(self) -> str:
        return self._address.url

    @property
    def public_url(self) -> str | None:
        return self._address.public_url

    @property
    def code(self) -> str:
        return self._access.code

    def open(self, tell: Callable[[Cue], None]) -> None:
        # aiohttp is slow to import. Here, that keeps nobody waiting but the first browser.
        from catbox.web.server import Server
        from catbox.web.state import State

        state = State(self._box, self._address, self._access, self._data, self._site, self.mat)
        server = self._server = Server(state)
        if self.mat:
            self.mat.ask = lambda upto_ms: server.soon(state.speaker.ask, upto_ms)
            self.mat.on_silence = lambda: server.soon(state.speaker.lose_mat)

    def vouches(self, cue: Cue) -> bool:
        role = self._server and self._server.state.speaker.role
        return role == "mat" if isinstance(cue, Calling) else bool(role)

    def show(self, cue: Cue, now: int) -> None:
        if server := self._server:
            speaks = isinstance(cue, (Say, Calling)) and cue.receipt.signer == self.name
            server.soon(server.state.hear, cue, speaks)

    def close(self) -> None:
        if server := self._server:
            self._server = None
            server.close()

    def _interrupt(self) -> None:
        if self._box.game:
            self._box.game.interrupt()
