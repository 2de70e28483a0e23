"""The `Game` for Kitty Cat: it passes edges, presses and commands to the parts that play."""

from catbox.core.cues import Hush, Notice
from catbox.core.debounce import Fault, Move
from catbox.core.errors import Refusal, quoted
from catbox.core.game import Context, Game, Opening
from catbox.core.inputs import COLOURS, Edge, Heard, Lost
from catbox.core.language import N_, _
from catbox.core.lines import Line
from catbox.core.script import Runner, remark
from catbox.core.time import SECOND
from catbox.games.kitty.play.flow import Flow, Playing
from catbox.games.kitty.play.lobby import Lobby
from catbox.games.kitty.play.menu import Menu
from catbox.games.kitty.play.next_game import NextGame
from catbox.games.kitty.play.phases import MID_THROW
from catbox.games.kitty.play.screens import Screens
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.corrections import asked_for, closest_call
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.speech import about, latecomer
from catbox.games.kitty.text import LINES, line, sensor_fault

REPEAT_AFTER = 60 * SECOND  # what is said of a sensor
UNDER_WAY = N_("A game is under way. Finish it or leave it, then set up the next.")

# What is said when a button is refused: by button, and whether it was held.
REFUSED = {
    ("start", False): "need_a_mouse",
    ("undo", False): "nothing_to_undo",
    ("undo", True): "no_close_call",
    ("pick", True): "nothing_to_redo",
}
# A game keeps the handicaps that it began with. By whether the person is now little.
FROM_THE_NEXT_GAME = {
    True: N_("{name} is little from the next game. This one goes on as it began."),
    False: N_("{name} is big from the next game. This one goes on as it began."),
}


class KittyHost(Game):
    def __init__(self, context: Context, setup: Setup, opening: Opening) -> None:
        self._context = context
        state = self._state = ViewState(context)
        sensors = self._sensors = Sensors(setup)
        self._next = NextGame(context, setup, opening)
        self._lobby = Lobby(state, sensors, self._next, opening)
        self._flow = Flow(state, sensors, self._lobby, self._next, opening)
        self._menu = Menu(state, self._next, self.obey, opening)
        self._screens = Screens(state, sensors, self._next)
        self._mentioned: dict[tuple[str, str], int] = {}
        self._runner = Runner(context)
        self._runner.start(self._flow.games(opening.unfinished))

    def sense(self, events: list[Edge | Lost | Heard], upto: int) -> None:
        for sensed in self._sensors.sense(events, upto):
            if isinstance(sensed, Fault):
                self._report(sensed)
                continue
            self._lobby.notice(sensed)
            if isinstance(sensed, Move) and sensed.on:
                self._notice_a_latecomer(sensed)

    def needs(self) -> int | None:
        return self._sensors.needs()

    def step(self) -> int | None:
        flow, state = self._flow, self._state
        due = self._runner.step()
        self.finished = flow.finished
        if flow.phase not in ("lobby", "offer", "paused"):  # begun by the bowl, or from a page
            self._menu.close()
        if flow.at_rest:
            self._menu.speak()
            while state.to_tell:
                remark(self._context, state.to_tell.pop(0))
        live = flow.playing.live if flow.playing else None
        offered = self._lobby.offer.saved if self._lobby.offer else None
        self._screens.draw(flow.phase, live, offered, menu=self._menu.is_open)
        return due

    def close(self) -> None:
        self._runner.start(None)
        self._flow.put_away()

    def interrupt(self) -> None:
        if playing := self._flow.playing:
            if playing.live.practice:
                self._leave()
            else:
                playing.live.pause(playing.live.timeline.horizon)

    def family_changed(self) -> None:
        if not (playing := self._flow.playing):
            return
        family, setup = self._context.home.family, playing.live.timeline.setup
        playing.live.relabel(family)
        playing.announcer.reword()
        for player, person_id in setup.people.items():
            each = family.by_id(person_id)
            changed = each and each.little != (player in setup.handicaps)
            if each and changed and self._under_way and not playing.live.practice:
                self._context.cue(Notice(_(FROM_THE_NEXT_GAME[each.little], name=each.name)))

    def reword(self) -> None:
        state, playing = self._state, self._flow.playing
        state.prompt, state.to_tell, state.small_talk = "", [], []
        if playing:
            playing.announcer.reword()
        if self._flow.phase == "paused":
            state.prompt = line("paused").text
        elif not (playing or self._menu.is_open):
            self._lobby.invite()

    def press(self, button: str, held: bool) -> None:
        """Act on a button, and say a refusal aloud, since there may be no screen."""
        try:
            self._press(button, held)
        except Refusal:
            self._state.to_tell.append(Line("", (REFUSED.get((button, held), "not_now"),)))
            raise

    def obey(self, command: commands.Command | commands.Heat, player: str | None = None) -> None:
        playing = self._flow.playing
        match command:
            case commands.Pause() | commands.End() if playing and playing.live.practice:
                self._leave()
            case commands.SetUp() | commands.Sit() | commands.Choose() | commands.Heat():
                self._choose(command)
            case commands.Play():
                self._play(command)
            case commands.Answer():
                self._flow.answer(command.yes)
            case commands.Lesson():
                self._teach()
            case commands.TrySensors():
                self._lobby.try_sensors()
            case commands.Start() if playing and self._under_way:
                playing.live.resume()
            case commands.Start():
                self._lobby.start()
                self._flow.play_again = self._flow.phase == "over"
            case commands.Leave():
                self._next.send_guests_home()
                self._leave()
            case commands.Pause():
                live = self._playing().live
                live.pause(live.now)
            case commands.Pick():
                self._pick(command.number, command.call)
            case commands.Scores():
                self._state.to_tell[:] = [self._playing().announcer.scores()]
            case commands.Drop():
                self._drop(command.player)
            case commands.End():
                self._end()
            case _:
                self._correct(command)

    @property
    def _under_way(self) -> bool:
        return self._flow.playing is not None and self._flow.phase != "over"

    def _press(self, button: str, held: bool) -> None:
        phase, playing = self._flow.phase, self._flow.playing
        if self._state.asking and button in ("start", "undo"):
            self._flow.answer(button == "start")
        elif self._menu.is_open:
            self._menu.press(button)
        elif playing and playing.live.practice:
            self._leave()
        elif button == "start":
            running = self._under_way and phase != "paused"
            self.obey(commands.Pause() if running else commands.Start())
        elif button == "undo" and phase == "offer":
            self.obey(commands.Leave())
        elif button == "undo":
            self.obey(closest_call(self._playing().live.timeline.card) if held else commands.Undo())
        elif phase in MID_THROW and self._playing().live.timeline.setup.rules.caller == "cat":
            self._pick(1 if held else None)
        elif held:
            self.obey(commands.Redo())
        else:
            self._open_the_menu()

    def _open_the_menu(self) -> None:
        playing = self._flow.playing
        if self._flow.phase == "offer":
            self._menu.open_at_an_offer()
        elif playing and self._under_way:
            self._menu.open_in_a_game(playing.live.timeline.setup, playing.announcer.scores)
        else:
            self._to_the_lobby()
            self._menu.open_in_the_lobby(self._lobby.newcomer)

    def _to_the_lobby(self) -> None:
        """Go to the lobby from the end of a game, or from the wait that follows it."""
        if self._flow.phase != "lobby":
            self._leave()
            self._runner.step()

    def _leave(self) -> None:
        self._runner.start(None)
        self._flow.put_away(abandoned=True)
        self._lobby.turn_down()
        self._menu.close()
        self._context.cue(Hush())
        self._flow.put_die_away()
        self._runner.start(self._flow.games())

    def _choose(self, command: commands.Patch) -> None:
        flow, offer = self._flow, self._lobby.offer
        replacing = isinstance(command, commands.Heat) or getattr(command, "replace", False)
        if self._under_way and not replacing:
            raise Refusal(UNDER_WAY)
        had_guests = self._next.table.guests
        self._next.patch(command)
        has_guests = self._next.table.guests
        if flow.phase == "over" and had_guests and has_guests:
            return  # the next heat is called once this one has heard who won
        new_table = isinstance(command, commands.SetUp | commands.Heat)
        if flow.phase == "lobby" and not (new_table and (had_guests or has_guests)):
            self._lobby.seat_the_mice()
        elif replacing or not (offer or isinstance(command, commands.Choose)):
            if has_guests and offer and not offer.heading.guests:
                self._lobby.offer = None  # the family's game can wait until after the party
            self._leave()

    def _play(self, command: commands.Play) -> None:
        if (self._under_way or self._lobby.offer) and not command.replace:
            raise Refusal(UNDER_WAY)
        old_bots = self._next.table.bots
        held = [seat for seat in self._sensors.mice if seat not in old_bots]
        taken = {
            *(held if command.mice is None else command.mice),
            *(old_bots if command.bots is None else command.bots),
        }
        if not (mice := [colour for colour in COLOURS if colour in taken]):
            raise Refusal(LINES["need_a_mouse"])
        self._next.patch(command)
        self._leave()
        self._lobby.wants_lesson = command.lesson
        self._lobby.book(mice)
        self._runner.step()  # the very next command must find the game begun

    def _teach(self) -> None:
        if self._under_way or self._flow.phase == "offer":
            raise Refusal(N_("A game is under way. Finish it or leave it, then have the lesson."))
        self._to_the_lobby()
        self._lobby.wants_lesson = True
        if self._lobby.mice:
            self._lobby.start()
        else:
            self._state.to_tell.append(line("welcome"))

    def _correct(self, command: commands.Correct) -> None:
        if self._flow.phase == "offer":
            raise Refusal(N_("Carry on with the unfinished game first, then correct it."))
        live = self._scored().live
        timeline = live.timeline
        live.correct(asked_for(command, timeline.card, timeline.setup, timeline.horizon))

    def _drop(self, name: str) -> None:
        timeline = self._scored().live.timeline
        player, still_in = timeline.setup.player_called(name), timeline.card.standing.still_in
        if timeline.card.winners or player not in still_in:
            called = timeline.setup.name(player) if player in timeline.card.players else name
            raise Refusal(N_("{name} is not playing now."), name=quoted(called))
        self._scored().live.drop(player)

    def _end(self) -> None:
        live = self._playing().live
        if not live.timeline.card.throws:
            self._leave()
        elif not live.timeline.card.winners:
            live.end()

    def _pick(self, number: int | None, call: int | None = None) -> None:
        playing = self._playing()
        if playing.live.timeline.setup.rules.caller != "cat":
            raise Refusal(N_('The box is picking the numbers. Set caller to "cat" before a game.'))
        if self._flow.phase not in MID_THROW:
            raise Refusal(N_("Wait for the die to roll, then pick a number."))
        if not playing.caller.pick(number, call):
            raise Refusal(N_("That number has been picked already. Wait for the next."))

    def _playing(self) -> Playing:
        if not self._flow.playing:
            raise Refusal(N_("No game is being played. Start one first."))
        return self._flow.playing

    def _scored(self) -> Playing:
        if self._playing().live.practice:
            raise Refusal(N_("This is only practice, so there is nothing to change."))
        return self._playing()

    def _report(self, fault: Fault) -> None:
        if self._is_news(fault.input, "fault", fault.at):
            self._context.cue(Notice(sensor_fault(fault.input, fault.kind)))
            if fault.kind == "chatter":  # a stuck one has been spoken of, and lost edges mend
                self._state.to_tell.append(about(fault.input, "sensor_trouble", ""))

    def _notice_a_latecomer(self, move: Move) -> None:
        playing = self._flow.playing
        late = playing and self._under_way and move.input not in playing.live.last_edge
        if late and self._is_news(move.input, "late", move.at):
            self._state.to_tell.append(latecomer(move.input))

    def _is_news(self, sensor: str, what: str, at: int) -> bool:
        if at < self._mentioned.get((sensor, what), at):
            return False
        self._mentioned[sensor, what] = at + REPEAT_AFTER
        return True
