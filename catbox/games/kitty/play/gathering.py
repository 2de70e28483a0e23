"""Between throws: gets the mice back on the mat, and finds sensors that have stuck."""

from bisect import bisect_right
from collections.abc import Iterator

from catbox.core.cues import Notice
from catbox.core.inputs import BOWL, CAT, Stuck, seat_of
from catbox.core.language import _
from catbox.core.lines import seat_name
from catbox.core.script import Script, Wait
from catbox.core.time import MS, from_ms
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.events import Overruled
from catbox.games.kitty.rules.verdicts import Throw
from catbox.games.kitty.speech import Speech, about
from catbox.games.kitty.text import line, sensor_fault

# In a row, before a sensor is asked to show that it works; one fewer at the end of a game.
SILENT_PENALTIES = 3
SETTLE_IN = 150 * MS


class Gathering:
    """Waits for the mice and the bowl between throws, and checks silent sensors."""

    def __init__(self, live: LiveGame, state: ViewState, speech: Speech, sensors: Sensors) -> None:
        self._live, self._state, self._context = live, state, state.context
        self._timeline = live.timeline
        self._speech, self._sensors = speech, sensors
        self._patience = from_ms(self._timeline.setup.pace.patience_ms)
        pace, arm = self._timeline.setup.pace, from_ms(self._timeline.setup.rules.arm_ms)
        # A mouse need only be armed by the roll, so at a brisk pace it rests while the die tumbles.
        self._rest = max(arm - pace.tumble, SETTLE_IN) if pace.brisk else arm
        self._given_up: dict[str, int] = {}  # absent mice, and their last edge at the time

    def gather(self) -> Script[None]:
        """Wait until the bowl is up and every mouse has rested on its slot."""
        state, context = self._state, self._context
        yield from self._chat()
        alone = self._timeline.card.solo
        state.prompt = line("put_back").text if alone else _("Mice on the mat, bowl in the air.")
        reminded = False
        while True:
            deadline = context.now + self._patience
            yield Wait(lambda: state.to_tell or not self._awaited(), deadline)
            if state.to_tell:
                yield from self._chat()
            elif not (late := self._awaited()):
                yield Wait(self._awaited, context.now + self._rest)
                if not self._awaited():
                    return
            elif not reminded:
                reminded = True
                yield from self._remind(late)
            else:
                self._give_up_on(late)
                yield from self._chat()
                yield Wait(lambda: state.to_tell or not self._awaited())

    def silent_sensors(self) -> Iterator[str]:
        """The sensors that may be stuck, since their players keep losing by not moving."""
        for sensor in self._live.last_edge:
            player = self._state.seating[seat_of(sensor)]
            last_chance = self._timeline.card.winners or player in self._state.out
            if len(self._lost_in_silence(sensor)) >= SILENT_PENALTIES - bool(last_chance):
                yield sensor

    def check(self, sensor: str) -> Script[None]:
        """Ask a silent sensor to move. If it cannot, give back what it has cost."""
        state, last_edge = self._state, self._live.last_edge
        state.awaited, before = (sensor,), last_edge[sensor]
        if sensor == BOWL:
            yield from state.say(line("wiggle_bowl"))
        else:
            yield from state.say(self._speech.to(state.seating[sensor], sensor, "wiggle_mouse"))
        yield Wait(lambda: last_edge[sensor] != before, self._context.now + self._patience)
        if numbers := self._lost_in_silence(sensor):
            yield from state.say(about(sensor, "sensor_trouble", _("Those throws are let off.")))
            self._refund(sensor, numbers)

    def _lost_in_silence(self, sensor: str) -> list[int]:
        """The throws since this sensor's last edge that its player lost by not moving."""
        throws, heard = self._timeline.card.throws, self._live.last_edge[sensor]
        since = bisect_right(throws, heard, key=lambda throw: throw.rolled)
        return [
            number
            for number, throw in enumerate(throws[since:], since + 1)
            if not throw.undone and _lost_by_not_moving(seat_of(sensor), throw)
        ]

    def _refund(self, sensor: str, numbers: list[int]) -> None:
        self._live.add(Stuck(self._live.now, sensor))
        for number in numbers:
            player = self._timeline.card.throws[number - 1].seating[seat_of(sensor)]
            self._live.correct(Overruled(self._timeline.horizon, number, player, "excused"))

    def _awaited(self) -> tuple[str, ...]:
        state, sensors, last_edge = self._state, self._sensors, self._live.last_edge
        mice = [seat for seat in state.playing if seat != CAT]
        away = [seat for seat in mice if not sensors[seat].on or sensors[seat].fault]
        if len(away) < len(mice):  # with one good mouse, play can go on without the others
            away = [
                seat
                for seat in away
                if not sensors[seat].fault and self._given_up.get(seat) != last_edge[seat]
            ]
        if (sensors[BOWL].on or sensors[BOWL].fault) and not self._timeline.card.solo:
            away.append(BOWL)
        state.awaited = tuple(away)
        return state.awaited

    def _chat(self) -> Script[None]:
        """What has to be told, and then small talk for as long as the table is not ready."""
        state = self._state
        while lines := state.to_tell or (self._awaited() and state.small_talk):
            yield from state.say(lines.pop(0))
        state.small_talk = []

    def _remind(self, late: tuple[str, ...]) -> Script[None]:
        for sensor in late:
            if sensor == BOWL:
                yield from self._state.say(line("lift_bowl"))
            else:
                yield from self._state.say(
                    self._speech.put_back(self._state.seating[sensor], sensor)
                )

    def _give_up_on(self, late: tuple[str, ...]) -> None:
        for sensor in late:
            if self._given_up.get(sensor) == self._live.last_edge[sensor]:
                continue
            self._given_up[sensor] = self._live.last_edge[sensor]
            state = self._state
            state.to_tell.append(
                line("bowl_down", "sensor_trouble")
                if sensor == BOWL
                else self._speech.to(state.seating[sensor], sensor, "not_back")
            )
            self._context.cue(Notice(_not_back(sensor)))


def _not_back(sensor: str) -> str:
    stuck = sensor_fault(sensor, "stuck")
    if sensor == BOWL:
        return _("The bowl is still down. Or else: {fault}", fault=stuck)
    return _("{name} is not back. Or else: {fault}", name=seat_name(sensor), fault=stuck)


def _lost_by_not_moving(seat: str, throw: Throw) -> bool:
    last = [verdict.ruling for verdict in throw.verdicts if verdict.seat == seat][-1:]
    if seat == CAT:
        return last == ["missed"] and throw.landing is None
    return last == ["captured"] and seat != throw.die
