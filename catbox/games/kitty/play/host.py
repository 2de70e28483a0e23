"""Kitty Cat as the box meets it: edges and what people ask for come in, and the flow plays on."""

from catbox.core.cues import Hush, Notice
from catbox.core.debounce import Fault
from catbox.core.errors import Refusal
from catbox.core.game import Context, Game, Opening
from catbox.core.inputs import Edge, Lost
from catbox.core.script import Runner
from catbox.core.time import SECOND
from catbox.games.kitty.play.flow import Flow, Playing
from catbox.games.kitty.play.lobby import Lobby
from catbox.games.kitty.play.phases import MID_THROW
from catbox.games.kitty.play.screens import Screens
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.corrections import asked_for, closest_call
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.text import sensor_fault


class KittyHost(Game):
    def __init__(self, context: Context, setup: Setup, opening: Opening) -> None:
        self._context = context
        state, self._sensors = ViewState(context), Sensors(setup)
        self._lobby = Lobby(state, self._sensors, setup, opening)
        self._flow = Flow(state, self._sensors, self._lobby, opening)
        self._screens = Screens(state, self._sensors)
        self._reported: dict[str, int] = {}
        self._runner = Runner(context)
        self._runner.start(self._flow.games(opening.unfinished))

    def sense(self, events: list[Edge | Lost], upto: int) -> None:
        for sensed in self._sensors.sense(events, upto):
            if isinstance(sensed, Fault):
                self._report(sensed)
            else:
                self._lobby.notice(sensed)

    def needs(self) -> int | None:
        return self._sensors.needs()

    def step(self) -> int | None:
        due, flow = self._runner.step(), self._flow
        self.finished = flow.finished
        if flow.playing:
            live = flow.playing.live
            self._screens.draw(flow.phase, live.timeline.setup, live.writer.heading.bots, live)
        else:
            self._screens.draw(flow.phase, self._lobby.showing, self._lobby.bots, None)
        return due

    def close(self) -> None:
        self._runner.start(None)
        self._flow.put_away()

    def interrupt(self) -> None:
        if playing := self._flow.playing:
            playing.live.pause(playing.live.timeline.horizon)

    def press(self, button: str, held: bool) -> None:
        if button == "start":
            running = self._under_way and self._flow.phase != "paused"
            self.obey(commands.Pause() if running else commands.Start())
        elif button == "pick":
            self._pick(1 if held else None)
        elif self._flow.phase == "offer":
            self.obey(commands.Leave())
        elif held:
            self.obey(closest_call(self._playing().live.timeline.card))
        else:
            self.obey(commands.Undo())

    def obey(self, command: commands.Command, player: str | None = None) -> None:
        match command:
            case commands.SetUp():
                self._set_up(command)
            case commands.Start() if self._under_way:
                self._playing().live.resume()
            case commands.Start():
                self._lobby.start()
            case commands.Pause():
                live = self._playing().live
                live.pause(live.now)
            case commands.Leave():
                self._leave()
            case commands.Pick():
                self._pick(command.number)
            case commands.Undo() | commands.Overrule():
                if self._flow.phase == "offer":
                    raise Refusal("Carry on with the unfinished game first, then correct it.")
                live = self._playing().live
                timeline = live.timeline
                live.correct(asked_for(command, timeline.card, timeline.setup, timeline.horizon))

    @property
    def _under_way(self) -> bool:
        return self._flow.playing is not None and self._flow.phase != "over"

    def _leave(self) -> None:
        self._runner.start(None)
        self._flow.put_away(abandoned=True)
        self._lobby.turn_down()
        self._context.cue(Hush())
        self._flow.put_die_away()
        self._runner.start(self._flow.games())

    def _set_up(self, command: commands.SetUp) -> None:
        if self._under_way:
            raise Refusal("A game is under way. Finish it or leave it, then set up the next.")
        self._lobby.set_up(command)
        if self._flow.playing:
            self._leave()

    def _pick(self, number: int | None) -> None:
        playing = self._playing()
        if playing.live.timeline.setup.rules.caller != "cat":
            raise Refusal('The box is picking the numbers. Set caller to "cat" before a game.')
        if self._flow.phase not in MID_THROW:
            raise Refusal("Wait for the die to roll, then pick a number.")
        playing.caller.pick(number)

    def _playing(self) -> Playing:
        if not self._flow.playing:
            raise Refusal("No game is being played. Start one first.")
        return self._flow.playing

    def _report(self, fault: Fault) -> None:
        """Once a minute for each sensor is enough."""
        if fault.at >= self._reported.get(fault.input, fault.at):
            self._reported[fault.input] = fault.at + 60 * SECOND
            self._context.cue(Notice(sensor_fault(fault.input, fault.kind)))
