"""Draws what has been told as the cues that screens and lights take, whenever it changes."""

from msgspec.structs import replace

from catbox.core.cues import Board, Cue, Row, Scene, Slots, SlotState
from catbox.core.inputs import CAT, SENSORS
from catbox.core.language import N_, _, in_english
from catbox.core.lines import seat_name
from catbox.core.saved import Saved
from catbox.core.time import SECOND
from catbox.devices.audio.vocabulary import hours_to_call
from catbox.games.kitty.play import solo
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.next_game import NextGame
from catbox.games.kitty.play.phases import MID_THROW, Phase
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import Mine, PlayerView, SensorView, View, ViewState
from catbox.games.kitty.report import VerdictScore, score_verdicts
from catbox.games.kitty.rules.record import KEY, setup_of
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import Ruling
from catbox.games.kitty.text import label

_LIGHTS: dict[Ruling, SlotState] = {
    "escaped": "escaped",
    "captured": "caught",
    "false_start": "false_start",
    "broke_freeze": "false_start",
}
# Translators: a display has room for 16 letters.
_HEADLINES: dict[Phase, str] = {
    "lobby": N_("Mice on the mat"),
    "offer": N_("Carry on?"),
    "check": N_("Sensor check"),
    "roll": N_("Rolling..."),
    "ask": N_("Caught?"),
    "paused": N_("Paused"),
    "over": N_("Game over"),
}


class Screens:
    def __init__(self, state: ViewState, sensors: Sensors, next_game: NextGame) -> None:
        self._state, self._sensors, self._next = state, sensors, next_game
        self._drawn: dict[type, Cue] = {}
        self._faults: tuple[VerdictScore, ...] = ()

    def draw(self, phase: Phase, live: LiveGame | None, offered: Saved | None, menu: bool) -> None:
        if live:
            setup = live.timeline.setup
            view = self._view(phase, setup, live.heading.bots, live, menu)
        elif offered:
            setup = setup_of(offered.heading)
            view = self._view(phase, setup, offered.heading.bots, None, menu)
            view = replace(view, guests=offered.heading.guests, speeds=setup.speeds)
            if view.guests:
                view = replace(view, names=setup.names, people=setup.people)
        else:
            setup = self._next.setup()
            setup = solo.without_a_cat(setup) if setup.rules.format == "solo" else setup
            view = self._view(phase, setup, self._next.table.bots, None, menu)
        if not self._is_new(Scene(KEY, view)):
            return
        context, ends_at = self._state.context, None
        if live and (left := live.timeline.time_left(live.now)) is not None:
            view = replace(view, seconds_left=left / SECOND)
            if view.clock_running and live.timeline.ends_at is not None:
                ends_at = live.timeline.ends_at + live.origin
        # Lights may change only so often, so during the race they are saved for its verdict.
        lights: list[Cue] = [] if view.call == 1 else [Slots(view.slots)]
        for cue in [*lights, _board(view, setup, ends_at)]:
            if self._is_new(cue):
                context.cue(cue)
        cat = self._state.seating[CAT]
        people = {each.id: Mine(each.seat == CAT) for each in view.players if not each.bot}
        context.cue(
            Scene(
                KEY,
                view,
                private=dict(people),
                mid_throw=phase in MID_THROW,
                reserved={"pick": cat} if cat in people else {},
            )
        )

    def _is_new(self, cue: Cue) -> bool:
        drawn, self._drawn[type(cue)] = self._drawn.get(type(cue)), cue
        return cue != drawn

    def _view(
        self, phase: Phase, setup: Setup, bots: tuple[str, ...], live: LiveGame | None, menu: bool
    ) -> View:
        state, rules, table = self._state, setup.rules, self._next.table
        seats = {player: seat for seat, player in state.seating.items()}
        bell = setup.evens_out(state.playing.values()) and rules.caller != "voice"
        alone = rules.format == "solo"
        players = tuple(
            PlayerView(
                id=player,
                name=label(setup, player, seats[player]),
                seat=seats[player],
                score=0 if alone and phase == "lobby" else score,
                retired=player in state.out,
                winner=player in state.winners,
                bot=player in bots or (alone and player == CAT),
                little=player in setup.handicaps,
                waits=bell and not setup.goes_on_one(player),
                bonus=setup.bonus(player),
                lives=state.lives.get(player) if alone and phase != "lobby" else None,
            )
            for player, score in state.scores.items()
        )
        if not live or phase == "over":  # as chosen, so that a page may send them back
            rules = replace(table.rules, format=table.rules.format or "match")
        if live and (throw := live.timeline.open_throw):
            self._faults = score_verdicts(throw.faults, None, setup)
        elif phase not in ("call", "ask"):  # they stay up until the verdict
            self._faults = ()
        view = View(
            phase=phase,
            prompt=state.prompt,
            rules=rules,
            names={seat: each.name for seat, each in self._next.people.items()},
            people={seat: each.id for seat, each in self._next.people.items()},
            bots=bots,
            players=players,
            sensors={name: self._sensor(name) for name in SENSORS},
            slots={},
            game_id=state.game_id,
            awaited=state.awaited,
            throw=state.throw,
            throws=_throws_in(setup, len(players)),
            clock_running=bool(live and live.timeline.ends_at is not None and not state.winners),
            die=state.die,
            call=state.call,
            picking=state.picking,
            faults=self._faults,
            last=state.last,
            pace=table.pace.style,
            speeds=setup.speeds if live and setup.speeds else table.speeds,
            guests=table.guests,
            practice=bool(live and live.practice),
            menu=menu,
            listening=state.listening,
            call_number=state.call_number,
            redo=live.timeline.card.last_undone_throw() if live else None,
            undo=live.timeline.card.last_standing_throw() if live else None,
            asking=state.asking,
            level=state.level if live and alone else None,
            pounced=state.pounced,
            feats=state.feats if live else (),
            hours=hours_to_call(),
        )
        mice = [player.seat for player in players if player.seat != CAT and not player.retired]
        return replace(view, slots={seat: _light(view, seat) for seat in mice})

    def _sensor(self, name: str) -> SensorView:
        reading = self._sensors[name]
        return SensorView(reading.showing, reading.fault or "good")


def _throws_in(setup: Setup, players: int) -> int | None:
    return setup.rules.throws_each * players if setup.rules.format == "match" else None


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


def _board(view: View, setup: Setup, ends_at: int | None) -> Board:
    with in_english():
        known_as = {player.id: label(setup, player.id, player.seat) for player in view.players}
    rows = tuple(
        Row(
            player.name,
            player.seat,
            player.score,
            "winner" if player.winner
            else "out" if player.retired
            else "cat" if player.seat == CAT
            else "",
            known_as[player.id],
        )
        for player in view.players
    )  # fmt: skip
    if view.pounced and view.phase == "call":
        return Board(_("POUNCE!"), rows, True, ends_at)
    if view.call:
        return Board(_("ONE!") if view.call == 1 else str(view.call), rows, True, ends_at)
    if view.phase == "call" and view.die:
        return Board(_("{colour}!", colour=seat_name(view.die)), rows, False, ends_at)
    return Board(_headline(view), rows, False, ends_at)


def _headline(view: View) -> str:
    if view.asking and view.asking.about == "solo":
        return _("Clockwork Cat?")
    if view.phase in _HEADLINES:
        return _(_HEADLINES[view.phase])
    if view.level:
        return _("Level {n}!", n=view.level)
    if not view.throw:
        return _("Ready")
    number = f"{view.throw}/{view.throws}" if view.throws else view.throw
    return _("Throw {number}", number=number)
