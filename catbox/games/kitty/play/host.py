"""Kitty Cat on a box: the lobby, one game after another, and what people ask for."""

from catbox.core.cues import Die, Hush, Notice
from catbox.core.debounce import Fault
from catbox.core.errors import Refusal
from catbox.core.game import Context, Game, Opening
from catbox.core.inputs import Edge, Lost
from catbox.core.saved import Saved
from catbox.core.script import Runner, Script, cut_short
from catbox.core.time import SECOND, earliest
from catbox.games.kitty.play.caller import Suspense
from catbox.games.kitty.play.flow import Flow
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.lobby import Lobby
from catbox.games.kitty.play.screens import Screens
from catbox.games.kitty.play.sensors import Mat
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.corrections import asked_for, closest_call
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.text import line, sensor_fault


class KittyHost(Game):
    def __init__(self, context: Context, setup: Setup, opening: Opening) -> None:
        self._context, self._opening = context, opening
        self._state, self._mat = ViewState(context), Mat(setup)
        self._lobby = Lobby(self._state, self._mat, setup, opening)
        self._screens = Screens(self._state, self._mat)
        self._live: LiveGame | None = None
        self._flow: Flow | None = None
        self._games = 0
        self._reported: dict[str, int] = {}
        self._runner = Runner(context)
        self._runner.start(self._games_all_day(opening.unfinished))

    def sense(self, events: list[Edge | Lost], upto: int) -> None:
        if self._live:
            self._live.sense(events, upto)
        for sensed in self._mat.sense(events, upto):
            if isinstance(sensed, Fault):
                self._report(sensed)
            else:
                self._lobby.notice(sensed)

    def needs(self) -> int | None:
        return earliest(self._mat.debouncer.needs(), self._live.needs() if self._live else None)

    def step(self) -> int | None:
        due = self._runner.step()
        if self._live:
            heading = self._live.writer.heading
            self._screens.draw(self._live.timeline.setup, heading.bots, self._live)
        else:
            self._screens.draw(self._lobby.showing, self._lobby.bots, None)
        return due

    def close(self) -> None:
        self._runner.start(None)
        self._put_away()

    def interrupt(self) -> None:
        if self._live and not self._live.timeline.card.winners:
            self._live.pause(self._live.timeline.horizon)

    def press(self, button: str, held: bool) -> None:
        playing = self._live and not self._live.paused and not self._state.winners
        if button == "start":
            self.obey(commands.Pause() if playing else commands.Start())
        elif button == "pick":
            self._pick(1 if held else None)
        elif self._state.phase == "offer":
            self.obey(commands.Leave())
        elif held:
            self.obey(closest_call(self._playing().timeline.card))
        else:
            self.obey(commands.Undo())

    def obey(self, command: commands.Command, player: str | None = None) -> None:
        match command:
            case commands.SetUp():
                self._set_up(command)
            case commands.Start() if self._live and not self._state.winners:
                self._live.resume()
            case commands.Start():
                self._lobby.start()
            case commands.Pause():
                if not self._playing().timeline.card.winners:
                    self._playing().pause(self._playing().now)
            case commands.Leave():
                self._leave()
            case commands.Pick():
                self._pick(command.number)
            case commands.Undo() | commands.Overrule():
                if self._state.phase == "offer":
                    raise Refusal("Carry on with the unfinished game first, then correct it.")
                timeline = self._playing().timeline
                self._playing().correct(
                    asked_for(command, timeline.card, timeline.setup, timeline.horizon)
                )

    def _games_all_day(self, unfinished: Saved | None = None) -> Script[None]:
        saved = yield from self._lobby.meet(unfinished)
        while True:
            yield from self._game(saved)
            if self._opening.once:
                self.finished = True
                return
            self._put_away()
            yield from self._lobby.regroup()
            saved = yield from self._lobby.meet(started=True)

    def _game(self, saved: Saved) -> Script[None]:
        live = self._live = LiveGame(self._context, saved, self._mat.raw, self._mat.upto)
        self._games += 1
        self._state.game_id = saved.heading.id
        seed = f"{self._opening.seed}/{self._games}/{len(saved.pages)}"
        self._flow = Flow(live, self._state, Suspense(live.timeline.setup.pace, seed))
        self._context.cue(Hush())
        self._state.enter("gather")
        yield from self._state.say(line("lets_play"))
        yield from self._flow.play()
        while not self._opening.once:
            yield from cut_short(self._lobby.rematch(), lambda: live.news)
            if not live.news:
                return
            yield from self._flow.play()

    def _put_away(self, *, abandoned: bool = False) -> None:
        if self._live:
            self._live.put_away(abandoned=abandoned)
        self._live = self._flow = None

    def _leave(self) -> None:
        self._runner.start(None)
        self._put_away(abandoned=True)
        self._lobby.turn_down()
        self._context.cue(Hush())
        self._context.cue(Die(None, self._context.receipt()))
        self._runner.start(self._games_all_day())

    def _set_up(self, command: commands.SetUp) -> None:
        if self._live and not self._state.winners:
            raise Refusal("A game is under way. Finish it or leave it, then set up the next.")
        self._lobby.set_up(command)
        if self._live:
            self._leave()

    def _pick(self, number: int | None) -> None:
        if self._playing().timeline.setup.rules.caller != "cat":
            raise Refusal('The box is picking the numbers. Set caller to "cat" before a game.')
        if not self._flow or self._state.phase not in ("roll", "call"):
            raise Refusal("Wait for the die to roll, then pick a number.")
        self._flow.caller.pick(number)

    def _playing(self) -> LiveGame:
        if not self._live:
            raise Refusal("No game is being played. Start one first.")
        return self._live

    def _report(self, fault: Fault) -> None:
        """Once a minute for each sensor is enough."""
        if fault.at >= self._reported.get(fault.input, fault.at):
            self._reported[fault.input] = fault.at + 60 * SECOND
            self._context.cue(Notice(sensor_fault(fault.input, fault.kind)))
