"""What a game brings to the box: its host, commands, settings, pages, checks and lines."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from catbox.core.game import Context, Game, Opening
from catbox.core.saved import Archive

if TYPE_CHECKING:
    from pathlib import Path

    from aiohttp.web import AbstractRouteDef

    from catbox.app.assembly import Rig
    from catbox.app.doctor.findings import Finding
    from catbox.app.doctor.system import System
    from catbox.settings.model import Settings


class Kind:
    """A game, as the rest of the box knows it. The entry point `catbox.games` names an instance.

    Every installed kind is loaded at each start, so its methods import what they need.
    """

    key: str  # the name of its entry point, and of its games in the journal
    title: str
    needs_screen = False
    commands: Mapping[str, str] = {}  # of `catbox`: each name, and its "module:object"
    pages: Mapping[str, "Path"] = {}  # a path such as "/cards/", and the folder that serves it
    guest_pages: tuple[str, ...] = ()  # those that `guest_pass` opens

    @property
    def command(self) -> Any:
        """The type of what players may ask of it: a union of tagged structs."""
        raise NotImplementedError

    @property
    def lines(self) -> Mapping[str, str]:
        """What it speaks, by key, as core/lines.py takes them."""
        return {}

    @property
    def sections(self) -> Mapping[str, Any]:
        """Its sections of the settings file: each name, and a type that needs no arguments."""
        return {}

    def host(self, context: Context, setup: Any, opening: Opening) -> Game:
        """Open the game, with the result of `setup`."""
        raise NotImplementedError

    def setup(self, settings: "Settings") -> Any:
        """What the game takes from the settings. Raises `Wrong` if that will not do."""
        return None

    def archive(self) -> Archive:
        """How its stored games are read."""
        return Archive()

    def equip(self, rig: "Rig") -> None:
        """Add its own sources and outputs to a box that is being put together."""

    def routes(self, rig: "Rig") -> "Iterable[AbstractRouteDef]":
        """Its part of the web API."""
        return ()

    def guest_pass(self, rig: "Rig") -> str | None:
        """The key that lets guests watch, while there are any."""
        return None

    def checks(self, system: "System", settings: "Settings") -> "Iterable[Finding]":
        """Its part of `catbox doctor`."""
        return ()
