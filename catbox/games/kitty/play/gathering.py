"""Between throws: gets the mice back on the mat, and finds sensors that have stuck."""

from catbox.core.cues import Notice
from catbox.core.inputs import BOWL, CAT, Stuck
from catbox.core.script import Script, Wait
from catbox.core.time import from_ms
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.events import Overruled
from catbox.games.kitty.rules.verdicts import Throw, Verdict
from catbox.games.kitty.text import Speech, about, line, sensor_fault

SILENT_PENALTIES = (
    3  # in a row, before a sensor is asked to show that it works; one fewer at the end
)


class Gathering:
    def __init__(self, live: LiveGame, state: ViewState) -> None:
        self._live, self._state, self._context = live, state, state.context
        self._timeline = live.timeline
        self._slots = live.timeline.referee.slots
        self._patience = from_ms(self._timeline.setup.pace.patience_ms)
        self._given_up: dict[str, int] = {}  # absent mice, and their last edge at the time
        self._silent: dict[str, list[int]] = {}  # throws lost with no edge from the sensor

    def gather(self) -> Script[None]:
        """Until the bowl is up and every mouse has rested on its slot."""
        self._state.enter("gather", "Mice on the mat, bowl in the air.")
        reminded = False
        while True:
            deadline = self._context.now + self._patience
            yield Wait(lambda: not self._awaited(), deadline)
            if not (late := self._awaited()):
                yield Wait(
                    self._awaited, self._context.now + from_ms(self._timeline.setup.rules.arm_ms)
                )
                if not self._awaited():
                    return
            elif not reminded:
                reminded = True
                yield from self._remind(late)
            else:
                self._give_up_on(late)
                yield Wait(lambda: not self._awaited())

    def note(self, number: int, throw: Throw) -> None:
        """A stuck sensor looks just like a player who never moves."""
        for verdict in throw.verdicts:
            sensor = BOWL if verdict.seat == CAT else verdict.seat
            if _is_for_not_moving(verdict, throw):
                self._silent[sensor] = [*self._silent.get(sensor, []), number]

    def check_sensors(self) -> Script[None]:
        """Ask a long-silent sensor to move. If it cannot, give back what it has cost."""
        for sensor in list(self._silent):
            player = self._state.seating[CAT if sensor == BOWL else sensor]
            last_chance = self._timeline.card.winners or not self._state.scores[player]
            if len(self._lost_in_silence(sensor)) < SILENT_PENALTIES - bool(last_chance):
                continue
            state, before = self._state, self._live.last_edge[sensor]
            state.enter("check")
            state.awaited = (sensor,)
            if sensor == BOWL:
                yield from state.say(line("wiggle_bowl"))
            else:
                speech = Speech(self._timeline.setup)
                yield from state.say(speech.to(state.seating[sensor], sensor, "wiggle_mouse"))
            yield from self._an_edge(sensor, before)
            if numbers := self._lost_in_silence(sensor):
                self._context.cue(Notice(sensor_fault(sensor, "stuck")))
                yield from state.say(about(sensor, "sensor_trouble", "Those throws are let off."))
                self._refund(sensor, numbers)

    def _an_edge(self, sensor: str, before: int) -> Script[None]:
        last_edge = self._live.last_edge
        yield Wait(lambda: last_edge[sensor] != before, self._context.now + self._patience)

    def _lost_in_silence(self, sensor: str) -> list[int]:
        throws, heard = self._timeline.card.throws, self._live.last_edge[sensor]
        self._silent[sensor] = [
            number
            for number in self._silent[sensor]
            if (throw := throws[number - 1]).rolled > heard
            and not throw.undone
            and _is_for_not_moving(_verdict_of(sensor, throw), throw)
        ]
        return self._silent[sensor]

    def _refund(self, sensor: str, numbers: list[int]) -> None:
        self._live.add(Stuck(self._live.now, sensor))
        for number in numbers:
            verdict = _verdict_of(sensor, self._timeline.card.throws[number - 1])
            self._live.correct(Overruled(self._timeline.horizon, number, verdict.player, "excused"))

    def _awaited(self) -> tuple[str, ...]:
        state, slots, last_edge = self._state, self._slots, self._live.last_edge
        mice = [seat for seat, who in state.seating.items() if seat != CAT and state.scores[who]]
        away = [seat for seat in mice if not slots[seat].on or slots[seat].faulty]
        if len(away) < len(mice):  # with one good mouse, play can go on without the others
            away = [
                seat
                for seat in away
                if not slots[seat].faulty and self._given_up.get(seat) != last_edge[seat]
            ]
        state.awaited = (*away, *([BOWL] if slots[BOWL].on or slots[BOWL].faulty else []))
        return state.awaited

    def _remind(self, late: tuple[str, ...]) -> Script[None]:
        speech = Speech(self._timeline.setup)
        for sensor in late:
            if sensor == BOWL:
                yield from self._state.say(line("lift_bowl"))
            else:
                yield from self._state.say(
                    speech.to(self._state.seating[sensor], sensor, "put_back")
                )

    def _give_up_on(self, late: tuple[str, ...]) -> None:
        for sensor in late:
            self._given_up[sensor] = self._live.last_edge[sensor]
            where = "The bowl is still down" if sensor == BOWL else f"{sensor.title()} is not back"
            self._context.cue(Notice(f"{where}. Or else: {sensor_fault(sensor, 'stuck')}"))


def _verdict_of(sensor: str, throw: Throw) -> Verdict:
    seat = CAT if sensor == BOWL else sensor
    return [verdict for verdict in throw.verdicts if verdict.seat == seat][-1]


def _is_for_not_moving(verdict: Verdict, throw: Throw) -> bool:
    if verdict.seat == CAT:
        return verdict.ruling == "missed" and throw.landing is None
    return verdict.ruling == "captured" and verdict.seat != throw.die
