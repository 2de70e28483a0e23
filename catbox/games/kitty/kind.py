"""Kitty Cat, as the rest of the box knows it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from catbox.core.game import Context, Game, Opening
from catbox.core.kind import Kind
from catbox.core.language import N_
from catbox.core.saved import Archive

if TYPE_CHECKING:
    from aiohttp.web import AbstractRouteDef

    from catbox.app.assembly import Rig
    from catbox.app.doctor.findings import Finding
    from catbox.app.doctor.system import System
    from catbox.settings.model import Settings

_HERE = Path(__file__).parent
_COMMANDS = {
    "play": "catbox.games.kitty.cli.play:play_command",
    "party": "catbox.games.kitty.party.cli:party_command",
    "setup": "catbox.games.kitty.cli.setup:setup_command",
    "mat": "catbox.games.kitty.cli.printing:mat_command",
    "score": "catbox.games.kitty.cli.history:score_command",
    "records": "catbox.games.kitty.cli.history:records_command",
    "replay": "catbox.games.kitty.cli.replay:replay_command",
    "undo": "catbox.games.kitty.cli.corrections:undo_command",
    "redo": "catbox.games.kitty.cli.corrections:redo_command",
    "overrule": "catbox.games.kitty.cli.corrections:overrule_command",
}
_PAGES = {"/": _HERE / "page", "/party/": _HERE / "party/page"}


class KittyCat(Kind):
    key = "kitty"
    title = N_("What's the time Kitty Cat?")
    commands = _COMMANDS
    pages = _PAGES
    guest_pages = ("/party/tv",)

    @property
    def command(self) -> Any:
        from catbox.games.kitty.rules.commands import Command

        return Command

    @property
    def lines(self) -> Mapping[str, str]:
        from catbox.games.kitty.text import LINES

        return LINES

    @property
    def sections(self) -> Mapping[str, Any]:
        from catbox.games.kitty.rules.settings import Handicap, Pace, Rules

        return {"game": Rules, "handicaps": dict[str, Handicap], "pace": Pace}

    def host(self, context: Context, setup: Any, opening: Opening) -> Game:
        from catbox.games.kitty.play.host import KittyHost

        return KittyHost(context, setup, opening)

    def setup(self, settings: "Settings") -> Any:
        from catbox.games.kitty.file_settings import setup_from

        return setup_from(settings)

    def archive(self) -> Archive:
        from catbox.games.kitty.archive import ARCHIVE

        return ARCHIVE

    def equip(self, rig: "Rig") -> None:
        from catbox.games.kitty.party import output

        if rig.pins:
            from catbox.games.kitty.bots import Bots

            bots = Bots(rig.pins, rig.seed(), heats_only=rig.plan.heats_only)
            rig.box.add_output(bots, inline=True)
        output.equip(rig)

    def guest_pass(self, rig: "Rig") -> str | None:
        from catbox.games.kitty.party.output import party_of

        return party.shown.guest_pass if (party := party_of(rig)) else None

    def routes(self, rig: "Rig") -> "Iterable[AbstractRouteDef]":
        from catbox.games.kitty.party import output, routes
        from catbox.games.kitty.setup import routes as building
        from catbox.games.kitty.stored import history_routes

        return [*history_routes.routes, *routes.routes(output.party_of(rig)), *building.routes(rig)]

    def checks(self, system: "System", settings: "Settings") -> "Iterable[Finding]":
        from catbox.games.kitty.setup.checks import check_mat

        return check_mat(system, settings)


KIND = KittyCat()
