"""Between throws: gets the mice back on the mat, and finds sensors that have stuck."""

from catbox.core.cues import Notice
from catbox.core.edges import Stuck
from catbox.core.mat import BOWL, CAT
from catbox.core.time import from_ms
from catbox.games.kitty.events import Overruled
from catbox.games.kitty.sentences import sensor_fault
from catbox.games.kitty.show import Show
from catbox.games.kitty.sitting import Sitting
from catbox.games.kitty.speech import Speech, about, line
from catbox.games.kitty.verdicts import Throw, Verdict
from catbox.games.script import Script, Wait

SILENT_PENALTIES = (
    3  # in a row, before a sensor is asked to show that it works; one fewer at the end
)


class Steward:
    def __init__(self, sitting: Sitting, show: Show) -> None:
        self._sitting, self._show, self._stage = sitting, show, show.stage
        self._judge = sitting.judge
        self._slots = sitting.judge.referee.slots
        self._patience = from_ms(self._judge.setup.pace.patience_ms)
        self._given_up: dict[str, int] = {}  # absent mice, and their last edge at the time
        self._silent: dict[str, list[int]] = {}  # throws lost with no edge from the sensor

    def gather(self) -> Script[None]:
        """Until the bowl is up and every mouse has rested on its slot."""
        self._show.enter("gather", "Mice on the mat, bowl in the air.")
        reminded = False
        while True:
            deadline = self._stage.now + self._patience
            yield Wait(lambda: not self._awaited(), deadline)
            if not (late := self._awaited()):
                yield Wait(self._awaited, self._stage.now + from_ms(self._judge.setup.rules.arm_ms))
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
            player = self._show.seating[CAT if sensor == BOWL else sensor]
            last_chance = self._judge.card.winners or not self._show.scores[player]
            if len(self._lost_in_silence(sensor)) < SILENT_PENALTIES - bool(last_chance):
                continue
            show, before = self._show, self._sitting.last_edge[sensor]
            show.enter("check")
            show.awaited = (sensor,)
            if sensor == BOWL:
                yield from show.say(line("wiggle_bowl"))
            else:
                speech = Speech(self._judge.setup)
                yield from show.say(speech.to(show.seating[sensor], sensor, "wiggle_mouse"))
            yield from self._an_edge(sensor, before)
            if numbers := self._lost_in_silence(sensor):
                self._stage.cue(Notice(sensor_fault(sensor, "stuck")))
                yield from show.say(about(sensor, "sensor_trouble", "Those throws are let off."))
                self._refund(sensor, numbers)

    def _an_edge(self, sensor: str, before: int) -> Script[None]:
        last_edge = self._sitting.last_edge
        yield Wait(lambda: last_edge[sensor] != before, self._stage.now + self._patience)

    def _lost_in_silence(self, sensor: str) -> list[int]:
        throws, heard = self._judge.card.throws, self._sitting.last_edge[sensor]
        self._silent[sensor] = [
            number
            for number in self._silent[sensor]
            if (throw := throws[number - 1]).rolled > heard
            and not throw.undone
            and _is_for_not_moving(_verdict_of(sensor, throw), throw)
        ]
        return self._silent[sensor]

    def _refund(self, sensor: str, numbers: list[int]) -> None:
        self._sitting.add(Stuck(self._sitting.now, sensor))
        for number in numbers:
            verdict = _verdict_of(sensor, self._judge.card.throws[number - 1])
            self._sitting.correct(Overruled(self._judge.horizon, number, verdict.player, "excused"))

    def _awaited(self) -> tuple[str, ...]:
        show, slots, last_edge = self._show, self._slots, self._sitting.last_edge
        mice = [seat for seat, who in show.seating.items() if seat != CAT and show.scores[who]]
        away = [seat for seat in mice if not slots[seat].on or slots[seat].faulty]
        if len(away) < len(mice):  # with one good mouse, play can go on without the others
            away = [
                seat
                for seat in away
                if not slots[seat].faulty and self._given_up.get(seat) != last_edge[seat]
            ]
        show.awaited = (*away, *([BOWL] if slots[BOWL].on or slots[BOWL].faulty else []))
        return show.awaited

    def _remind(self, late: tuple[str, ...]) -> Script[None]:
        speech = Speech(self._judge.setup)
        for sensor in late:
            if sensor == BOWL:
                yield from self._show.say(line("lift_bowl"))
            else:
                yield from self._show.say(speech.to(self._show.seating[sensor], sensor, "put_back"))

    def _give_up_on(self, late: tuple[str, ...]) -> None:
        for sensor in late:
            self._given_up[sensor] = self._sitting.last_edge[sensor]
            where = "The bowl is still down" if sensor == BOWL else f"{sensor.title()} is not back"
            self._stage.cue(Notice(f"{where}. Or else: {sensor_fault(sensor, 'stuck')}"))


def _verdict_of(sensor: str, throw: Throw) -> Verdict:
    seat = CAT if sensor == BOWL else sensor
    return [verdict for verdict in throw.verdicts if verdict.seat == seat][-1]


def _is_for_not_moving(verdict: Verdict, throw: Throw) -> bool:
    if verdict.seat == CAT:
        return verdict.ruling == "missed" and throw.landing is None
    return verdict.ruling == "captured" and verdict.seat != throw.die
