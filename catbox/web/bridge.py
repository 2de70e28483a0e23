"""The web server, as one of the box's outputs."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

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
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import _
from catbox.core.lines import Line
from catbox.devices.audio.vocabulary import box_line
from catbox.devices.pins.simulated import SimPins
from catbox.runtime.loop import Box
from catbox.runtime.memory import release_freed_memory
from catbox.web.access import Access
from catbox.web.address import Address
from catbox.web.site import Site
from catbox.web.virtual_mat import VirtualMat

if TYPE_CHECKING:
    from catbox.web.server import Server

_SIGNS = {".": "address_dot", ":": "address_colon"}


def _import_aiohttp(box_uses_tls: bool) -> None:
    """Without two things that a server never needs, which would take 3 MB and a third longer."""
    lean = {"FROZENLIST_NO_EXTENSIONS": "1"}  # a C++ runtime, for lists that are read once
    if not box_uses_tls:
        lean["SSL_CERT_FILE"] = os.devnull  # every root certificate, for its client
    before = {name: os.environ[name] for name in lean if name in os.environ}
    os.environ.update(lean)
    try:
        import_module("aiohttp.web")
    finally:
        for name in lean:
            del os.environ[name]
        os.environ.update(before)


class WebOutput(Output):
    """Add it before the speaker, and add its `mat`, if it has one, as a source."""

    name = "web server"
    hears = (
        Scene,
        Say,
        Calling,
        Called,
        Hush,
        Notice,
        Volume,
        Language,
        People,
        Numbered,
        Rerecorded,
        Flush,
    )

    def __init__(
        self,
        box: Box,
        site: Site,
        data: Path,
        pins: SimPins | None = None,
        port: int | None = None,
        *,
        needed: bool = True,
    ) -> None:
        """Pages that are `needed` refuse a busy port at once. Others say so, and keep trying."""
        self._box, self._site, self._data = box, site, data
        self._address = Address(site.settings, port)
        with suppress(*() if needed else (Refusal,)):
            self._address.bind()
        self._failed = False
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

    def spoken_address(self) -> Line | None:
        """Only the words have the code, since a line's text goes to everyone who is watching."""
        if not (self._server and (numbers := self._address.numbers)):
            return None
        address = f"{numbers}:{self._address.port}"
        signs = tuple(int(sign) if sign.isdigit() else _SIGNS[sign] for sign in address)
        where = box_line("address_is", address=Line(address, signs))
        code = box_line("code_is", code=Line("", tuple(map(int, self.code))))
        return Line(where.text, where.words + code.words)

    def open(self, tell: Callable[[Cue], None]) -> None:
        try:
            self._serve()
        except Exception:  # the output's worker reports the cause, and tries again
            if not self._failed:
                self._failed = True
                tell(Say(*box_line("pages_down"), self._box.receipt()))
            raise
        if self._failed:
            self._failed = False
            tell(
                Notice(
                    _(
                        "The pages are working now, at {address}",
                        address=self.public_url or self.url,
                    )
                )
            )

    def _serve(self) -> None:
        self._address.bind()
        # aiohttp is slow to import. Here, that keeps nobody waiting but the first browser.
        _import_aiohttp(self._site.box_uses_tls)
        from catbox.web.server import Server
        from catbox.web.state import State

        state = State(self._box, self._address, self._access, self._data, self._site, self.mat)
        server = self._server = Server(state)
        release_freed_memory()
        if self.mat:
            self.mat.ask = lambda upto_ms: server.soon(state.speaker.ask, upto_ms)
            self.mat.on_silence = lambda: server.soon(state.speaker.lose_mat)

    def will_sign(self, cue: Cue) -> bool:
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
        self._address.close()

    def _interrupt(self) -> None:
        if self._box.game:
            self._box.game.interrupt()
