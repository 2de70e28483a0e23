"""The build page's routes: print the mat, learn or switch off a sensor, and try each part."""

import asyncio
import time
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from aiohttp import web
from msgspec import Meta, Struct, ValidationError, convert

from catbox.core.cues import Die, Say
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import BUTTONS, COLOURS, INPUTS, SENSORS
from catbox.core.language import _
from catbox.devices.audio.vocabulary import box_line
from catbox.devices.pins.header import POSITIONS
from catbox.devices.pins.settings import DEFAULT_PINS, SensorKind
from catbox.web.api import from_box
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Token
from catbox.web.middleware import answer, control, need_control, open_to_visitors

if TYPE_CHECKING:
    from catbox.app.assembly import Rig
    from catbox.games.kitty.setup.session import Session

RESTART_AFTER = 1.5  # seconds, in which a page can fetch the last news
DIE_SHOWS_FOR = 0.8
_AT_REST = ("lobby", "offer", "over", "paused")


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


class Learn(_Command, frozen=True):
    names: Annotated[tuple[Token, ...], Meta(min_length=1, max_length=32)] = (*SENSORS, *BUTTONS)
    sensor: SensorKind | None = None


class Answer(_Command, frozen=True):
    yes: bool


class Stop(_Command, frozen=True):
    pass


class Switch(_Command, frozen=True):
    name: Token
    enabled: bool


class Try(_Command, frozen=True):
    part: Literal["speaker", "die", "microphone"]


class MatQuery(Struct, frozen=True, forbid_unknown_fields=True):
    """As the options of `catbox mat`. What is left out is the usual."""

    bowl: float | None = None
    mice: int = len(COLOURS)
    mouse_length: float | None = None
    mouse_width: float | None = None
    sensor: SensorKind = "infrared"
    paper: Literal["a4", "letter"] = "a4"


def routes(rig: "Rig") -> list[web.RouteDef]:
    builder = Builder(rig)

    async def show(request: web.Request) -> web.Response:
        need_control(request)
        return answer(builder.view())

    @control(Learn | Answer | Stop | Switch | Try)
    async def obey(_request: web.Request, command: _Command) -> None:
        await builder.obey(command)

    async def mat(request: web.Request) -> web.Response:
        need_control(request)  # the button card has the Wi-Fi's password
        try:
            query = convert(dict(request.query), MatQuery, strict=False)
        except ValidationError as error:
            raise HttpRefusal(400, _("That cannot be used: {cause}.", cause=error)) from None
        form = request.match_info["form"]
        return web.Response(
            body=await asyncio.to_thread(_mat_file, rig, query, form),
            content_type="application/pdf" if form == "pdf" else "image/svg+xml",
            headers={"Content-Disposition": f'attachment; filename="mat.{form}"'},
        )

    async def sensors(_request: web.Request) -> web.Response:
        raise web.HTTPFound("/build#sensors")

    return [
        web.get("/sensors", open_to_visitors(sensors)),
        web.get("/api/v1/setup", show),
        web.post("/api/v1/setup", obey),
        web.get("/api/v1/mat.{form:pdf|svg}", mat),
    ]


def _mat_file(rig: "Rig", query: MatQuery, form: str) -> bytes:
    from catbox.devices.paper import PAPERS
    from catbox.games.kitty.mat import USUAL_BOWL, Layout, Mouse
    from catbox.games.kitty.printing.booklet import booklet_for
    from catbox.games.kitty.printing.cutting import cutting_file

    sizes = {"length": query.mouse_length, "width": query.mouse_width}
    mouse = Mouse(**{key: mm for key, mm in sizes.items() if mm is not None})
    bowl = USUAL_BOWL if query.bowl is None else query.bowl
    layout = Layout(bowl, mouse, query.mice, query.sensor)
    if form == "svg":
        return cutting_file(layout).encode()
    return booklet_for(layout, PAPERS[query.paper], rig.settings, rig.folder.path).finish()


class Builder:
    """Does one job at a time. New wiring takes effect by a restart of the box."""

    def __init__(self, rig: "Rig") -> None:
        self._rig = rig
        self._session: Session | None = None
        self._turn = asyncio.Lock()

    def view(self) -> dict[str, Any]:
        settings = self._rig.settings
        wires, red = settings.wires(), settings.inputs.get("red")
        pins = DEFAULT_PINS | {name: wire.pin for name, wire in wires.items()}
        return {
            "inputs": {
                name: {"pin": pin, "header_pin": POSITIONS.get(pin), "enabled": name in wires}
                for name, pin in pins.items()
            },
            "sensor": red.sensor if red and (red.pin or red.sensor != "reed") else None,
            "rehearsal": self._rig.plan.pins != "real",
            "progress": self._session and self._session.progress,
        }

    async def obey(self, command: _Command) -> None:
        match command:
            case Answer(yes) if self._session:
                self._session.answer(yes)
            case Stop() if self._session:
                self._session.stop()
            case Learn() | Switch() | Try():
                async with self._turn:
                    await self._start(command)

    async def _start(self, command: Learn | Switch | Try) -> None:
        from catbox.games.kitty.setup.session import Session
        from catbox.games.kitty.setup.wizard import try_microphone

        rig, box = self._rig, self._rig.box
        if rig.restarting or (self._session and not self._session.is_over):
            raise Refusal(_("The box is busy with another step. Try again in a moment."))
        await from_box(box.call(self._check_at_rest))
        match command:
            case Learn(names) if rig.plan.pins == "real":
                _check_names(*names)
                await from_box(box.call(rig.release_pins))
                self._session = Session(partial(self._learn, command), self._restart)
            case Learn(names):
                _check_names(*names)
                self._session = Session(partial(self._rehearse, command), lambda: None)
            case Switch(name, enabled):
                _check_names(name)
                await asyncio.to_thread(self._save, {name: {"enabled": enabled}})
                self._session = Session(lambda _guide: None, self._restart)
            case Try("microphone"):
                self._session = Session(partial(try_microphone, rig.settings), lambda: None)
            case Try("speaker"):
                await from_box(box.call(self._try_speaker))
            case Try("die"):
                for colour in ("red", "green", "blue", None):
                    await from_box(box.call(partial(self._show, colour)))
                    await asyncio.sleep(DIE_SHOWS_FOR if colour else 0)

    def _check_at_rest(self) -> None:
        scene = self._rig.box.scene
        if scene and getattr(scene.public, "phase", "lobby") not in _AT_REST:
            raise Refusal(_("A game is being played. Pause it or end it first."))

    def _learn(self, command: Learn, session: "Session") -> None:
        from catbox.games.kitty.setup.probe import open_probe
        from catbox.games.kitty.setup.wizard import Wizard

        settings = self._rig.settings
        with open_probe(settings.pins) as probe:
            probe.between_glances = session.check_stopped
            wizard = Wizard(settings, probe, session, command.sensor)
            try:
                wizard.run(command.names)
            finally:  # what was learnt before a stop is kept
                if wizard.learnt:
                    self._save(wizard.inputs())

    def _rehearse(self, command: Learn, session: "Session") -> None:
        from catbox.games.kitty.setup.simulated_mat import SimulatedMat
        from catbox.games.kitty.setup.wizard import Wizard

        mat = SimulatedMat.wired_as(self._rig.settings)
        Wizard(self._rig.settings, mat.probe, session, command.sensor, mat.move).run(command.names)

    def _save(self, inputs: dict[str, dict[str, Any]]) -> None:
        from catbox.settings.editing import change_settings

        change_settings(self._rig.settings_file, {"inputs": inputs})

    def _restart(self) -> None:
        time.sleep(RESTART_AFTER)
        self._rig.restart()

    def _try_speaker(self) -> None:
        self._rig.box.cue(Say(*box_line("box_test"), receipt := self._rig.box.receipt()))
        if not receipt.promised:
            raise Refusal(_("The box has found no speaker. Plug one in, and try again."))

    def _show(self, colour: str | None) -> None:
        self._rig.box.cue(Die(colour, receipt := self._rig.box.receipt()))
        if not receipt.promised:
            raise Refusal(_("The box has no die to light. The game plays without one."))


def _check_names(*names: str) -> None:
    for name in names:
        if name not in INPUTS:
            raise HttpRefusal(
                400, f"There is no input called {quoted(name)}. {suggest(name, INPUTS)}"
            )
