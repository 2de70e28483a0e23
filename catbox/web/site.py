"""All that the web server is told of the rest of the box. `app/site.py` fills it in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from catbox.devices.audio.settings import SoundSettings
from catbox.devices.pins.settings import Wire
from catbox.web.settings import WebSettings

if TYPE_CHECKING:
    from aiohttp.web import AbstractRouteDef

    from catbox.devices.audio.voice import Voice


class Site(Struct, frozen=True):
    settings: WebSettings
    sound: SoundSettings
    voice: "Callable[[], Voice]"  # made afresh, in the language of the moment
    wires: Mapping[str, Wire]
    pages: Mapping[str, Sequence[Path]]  # a path such as "/cards/", and the folders to look in
    guest_pages: Sequence[str]
    guest_pass: Callable[[], str | None]  # the key to those pages, while a party is on
    # Called late, since aiohttp is slow to import.
    routes: "Callable[[], Sequence[Iterable[AbstractRouteDef]]]"
    box_uses_tls: bool = False  # another thread may want the root certificates at any moment
