"""Kitty Cat on a box: the lobby, one game after another, and what people ask for."""

from catbox.core.cues import Die, Hush, Notice
from catbox.core.edges import Edge, Lost
from catbox.core.refusal import Refusal
from catbox.core.saved import Saved
from catbox.core.time import SECOND, earliest
from catbox.games.kitty import commands
from catbox.games.kitty.corrections import asked_for, closest_call
from catbox.games.kitty.director import Director
from catbox.games.kitty.lobby import Lobby
from catbox.games.kitty.mat import Mat
from catbox.games.kitty.rules import Setup
from catbox.games.kitty.screens import Screens
from catbox.games.kitty.sentences import sensor_fault
from catbox.games.kitty.show import Show
from catbox.games.kitty.sitting import Sitting
from catbox.games.kitty.speech import line
from catbox.games.kitty.suspense import Suspense
from catbox.games.script import Runner, Script, cut_short
from catbox.games.stage import Game, Opening, Stage
from catbox.sensing.moves import Fault


class KittyHost(Game):
    def __init__(self, stage: Stage, setup: Setup, opening: Opening) -> None:
        self._stage, self._opening = stage, opening
        self._show, self._mat = Show(stage), Mat(setup)
        self._lobby = Lobby(self._show, self._mat, setup, opening)
        self._screens = Screens(self._show, self._mat)
        self._sitting: Sitting | None = None
        self._director: Director | None = None
        self._games = 0
        self._reported: dict[str, int] = {}
        self._runner = Runner(stage)
        self._runner.start(self._games_all_day(opening.unfinished))

    def sense(self, events: list[Edge | Lost], upto: int) -> None:
        if self._sitting:
            self._sitting.sense(events, upto)
        for sensed in self._mat.sense(events, upto):
            if isinstance(sensed, Fault):
                self._report(sensed)
            else:
                self._lobby.notice(sensed)

    def needs(self) -> int | None:
        return earliest(self._mat.sensing.needs(), self._sitting.needs() if self._sitting else None)

    def step(self) -> int | None:
        due = self._runner.step()
        if self._sitting:
            heading = self._sitting.diary.heading
            self._screens.draw(self._sitting.judge.setup, heading.bots, self._sitting)
        else:
            self._screens.draw(self._lobby.showing, self._lobby.bots, None)
        return due

    def close(self) -> None:
        self._runner.start(None)
        self._put_away()

    def interrupt(self) -> None:
        if self._sitting and not self._sitting.judge.card.winners:
            self._sitting.pause(self._sitting.judge.horizon)

    def press(self, button: str, held: bool) -> None:
        playing = self._sitting and not self._sitting.paused and not self._show.winners
        if button == "start":
            self.obey(commands.Pause() if playing else commands.Start())
        elif button == "pick":
            self._pick(1 if held else None)
        elif self._show.phase == "offer":
            self.obey(commands.Leave())
        elif held:
            self.obey(closest_call(self._playing().judge.card))
        else:
            self.obey(commands.Undo())

    def obey(self, command: commands.Command, player: str | None = None) -> None:
        match command:
            case commands.SetUp():
                self._set_up(command)
            case commands.Start() if self._sitting and not self._show.winners:
                self._sitting.resume()
            case commands.Start():
                self._lobby.start()
            case commands.Pause():
                if not self._playing().judge.card.winners:
                    self._playing().pause(self._playing().now)
            case commands.Leave():
                self._leave()
            case commands.Pick():
                self._pick(command.number)
            case commands.Undo() | commands.Overrule():
                if self._show.phase == "offer":
                    raise Refusal("Carry on with the unfinished game first, then correct it.")
                judge = self._playing().judge
                self._playing().correct(asked_for(command, judge.card, judge.setup, judge.horizon))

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
        sitting = self._sitting = Sitting(self._stage, saved, self._mat.raw, self._mat.upto)
        self._games += 1
        self._show.game_id = saved.heading.id
        seed = f"{self._opening.seed}/{self._games}/{len(saved.pages)}"
        self._director = Director(sitting, self._show, Suspense(sitting.judge.setup.pace, seed))
        self._stage.cue(Hush())
        self._show.enter("gather")
        yield from self._show.say(line("lets_play"))
        yield from self._director.play()
        while not self._opening.once:
            yield from cut_short(self._lobby.rematch(), lambda: sitting.news)
            if not sitting.news:
                return
            yield from self._director.play()

    def _put_away(self, *, abandoned: bool = False) -> None:
        if self._sitting:
            self._sitting.put_away(abandoned=abandoned)
        self._sitting = self._director = None

    def _leave(self) -> None:
        self._runner.start(None)
        self._put_away(abandoned=True)
        self._lobby.turn_down()
        self._stage.cue(Hush())
        self._stage.cue(Die(None, self._stage.receipt()))
        self._runner.start(self._games_all_day())

    def _set_up(self, command: commands.SetUp) -> None:
        if self._sitting and not self._show.winners:
            raise Refusal("A game is under way. Finish it or leave it, then set up the next.")
        self._lobby.set_up(command)
        if self._sitting:
            self._leave()

    def _pick(self, number: int | None) -> None:
        if self._playing().judge.setup.rules.caller != "cat":
            raise Refusal('The box is picking the numbers. Set caller to "cat" before a game.')
        if not self._director or self._show.phase not in ("roll", "call"):
            raise Refusal("Wait for the die to roll, then pick a number.")
        self._director.caller.pick(number)

    def _playing(self) -> Sitting:
        if not self._sitting:
            raise Refusal("No game is being played. Start one first.")
        return self._sitting

    def _report(self, fault: Fault) -> None:
        """Once a minute for each sensor is enough."""
        if fault.at >= self._reported.get(fault.input, fault.at):
            self._reported[fault.input] = fault.at + 60 * SECOND
            self._stage.cue(Notice(sensor_fault(fault.input, fault.kind)))
