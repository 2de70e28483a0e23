"""Draws what has been told as the cues that screens and lights take, whenever it changes."""

from msgspec.structs import replace

from catbox.core.cues import Board, Cue, Row, Scene, Slots, SlotState
from catbox.core.mat import CAT, SENSORS
from catbox.core.time import SECOND
from catbox.games.kitty.mat import Mat
from catbox.games.kitty.record import KEY
from catbox.games.kitty.report import VerdictScore
from catbox.games.kitty.rules import Setup
from catbox.games.kitty.scoring import score_verdict
from catbox.games.kitty.sentences import label
from catbox.games.kitty.show import Show
from catbox.games.kitty.sitting import Sitting
from catbox.games.kitty.verdicts import Ruling
from catbox.games.kitty.view import Phase, PlayerView, SensorView, View

_LIGHTS: dict[Ruling, SlotState] = {
    "escaped": "escaped",
    "captured": "caught",
    "false_start": "false_start",
    "broke_freeze": "false_start",
}
_HEADLINES: dict[Phase, str] = {
    "lobby": "Mice on the mat",
    "offer": "Carry on?",
    "check": "Sensor check",
    "roll": "Rolling...",
    "paused": "Paused",
    "over": "Game over",
}


class Screens:
    def __init__(self, show: Show, mat: Mat) -> None:
        self._show, self._mat = show, mat
        self._drawn: dict[type, Cue] = {}
        self._faults: tuple[VerdictScore, ...] = ()

    def draw(self, setup: Setup, bots: tuple[str, ...], sitting: Sitting | None) -> None:
        view = self._view(setup, bots, sitting)
        if not self._is_new(Scene(KEY, view)):
            return
        stage, ends_at = self._show.stage, None
        if sitting and (left := sitting.judge.time_left(sitting.now)) is not None:
            view = replace(view, seconds_left=left / SECOND)
            if view.clock_running and sitting.judge.ends_at is not None:
                ends_at = sitting.judge.ends_at + sitting.origin
        # Lights may change only so often, so during the race they are saved for its verdict.
        lights: list[Cue] = [] if view.call == 1 else [Slots(view.slots)]
        for cue in [*lights, _board(view, ends_at)]:
            if self._is_new(cue):
                stage.cue(cue)
        stage.cue(Scene(KEY, view))

    def _is_new(self, cue: Cue) -> bool:
        drawn, self._drawn[type(cue)] = self._drawn.get(type(cue)), cue
        return cue != drawn

    def _view(self, setup: Setup, bots: tuple[str, ...], sitting: Sitting | None) -> View:
        show, rules = self._show, setup.rules
        seats = {player: seat for seat, player in show.seating.items()}
        players = tuple(
            PlayerView(
                id=player,
                name=label(setup, player, seats[player]),
                seat=seats[player],
                score=score,
                retired=not score,
                winner=player in show.winners,
                bot=player in bots,
            )
            for player, score in show.scores.items()
        )
        if sitting and (throw := sitting.judge.referee.throw):
            self._faults = tuple(score_verdict(fault, None, setup) for fault in throw.faults)
        elif show.phase != "call":  # they stay up while the throw is saved, until its verdict
            self._faults = ()
        view = View(
            phase="paused" if sitting and sitting.paused and not show.winners else show.phase,
            prompt=show.prompt,
            rules=rules,
            names=setup.names,
            head_starts=setup.head_starts,
            bots=bots,
            players=players,
            sensors={name: self._sensor(name, sitting) for name in SENSORS},
            slots={},
            game_id=show.game_id,
            awaited=show.awaited,
            throw=show.throw,
            throws=rules.throws_each * len(players) if rules.format == "match" else None,
            clock_running=bool(sitting and sitting.judge.ends_at is not None and not show.winners),
            die=show.die,
            call=show.call,
            picking=show.picking,
            faults=self._faults,
            last=show.last,
        )
        mice = [player.seat for player in players if player.seat != CAT and not player.retired]
        return replace(view, slots={seat: _light(view, seat) for seat in mice})

    def _sensor(self, name: str, sitting: Sitting | None) -> SensorView:
        stuck = sitting and sitting.judge.referee.slots[name].faulty
        health = self._mat.faults.get(name) or ("stuck" if stuck else "good")
        return SensorView(self._mat.sensing.showing(name), health)


def _light(view: View, seat: str) -> SlotState:
    sensor = view.sensors[seat]
    if sensor.health != "good":
        return "faulty"
    if view.phase == "verdict" and view.last and not view.last.undone:
        rulings = [verdict.verdict for verdict in view.last.verdicts if verdict.seat == seat]
        if rulings and rulings[-1] in _LIGHTS:
            return _LIGHTS[rulings[-1]]
    if not sensor.on:
        return "false_start" if any(fault.seat == seat for fault in view.faults) else "empty"
    return "frozen" if view.die == seat else "ready"


def _board(view: View, ends_at: int | None) -> Board:
    rows = tuple(
        Row(
            player.name,
            player.seat,
            player.score,
            "winner" if player.winner
            else "out" if player.retired
            else "cat" if player.seat == CAT
            else "",
        )
        for player in view.players
    )  # fmt: skip
    if view.call:
        return Board("ONE!" if view.call == 1 else str(view.call), rows, True, ends_at)
    if view.phase == "call" and view.die:
        return Board(f"{view.die.title()}!", rows, False, ends_at)
    throw = f"Throw {view.throw}" + (f"/{view.throws}" if view.throws else "")
    return Board(_HEADLINES.get(view.phase, throw if view.throw else "Ready"), rows, False, ends_at)
