"""Runs a game from another package: its lobby, its screens, its ending and its record."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from catbox.core.catalogue import FIRST_GAME
from catbox.core.cues import Board, Happened, Hush, Row, Scene, Slots
from catbox.core.debounce import Debouncer, Move, Sensor
from catbox.core.errors import Refusal
from catbox.core.game import Context, Game, Opening
from catbox.core.inputs import COLOURS, Edge, Heard, Lost
from catbox.core.language import N_, _
from catbox.core.lines import Line, joined, spoken
from catbox.core.saved import Heading, Outcome
from catbox.core.script import PageWriter, Runner
from catbox.maker.commands import Command, Leave, Lift, Start
from catbox.maker.table import Play, Steps, Table

if TYPE_CHECKING:
    from catbox.maker.kind import MatGame

LINES = {
    "mat_game_ready": N_("Put your mice on the mat and press start. Undo goes back."),
    "mat_game_winner": N_("{name} wins, with {score}."),
    "mat_game_again": N_("Press start to play again."),
}

Phase = Literal["lobby", "playing", "over"]


class View(Struct, frozen=True):
    phase: Phase
    prompt: str
    die: str | None
    players: tuple[Row, ...]


class FinalScores(Struct, frozen=True):
    """A game's only page: a generator cannot be carried on after a restart."""

    scores: dict[str, int]


def _line(key: str, **values: Line | int) -> Line:
    return spoken(key, LINES[key], **values)


class MatGameHost(Game):
    def __init__(
        self, kind: "MatGame", context: Context, sensors: Mapping[str, Sensor], opening: Opening
    ) -> None:
        self._kind, self._context = kind, context
        self._is_virtual, self._random = opening.simulated, Random(opening.seed)
        self._debouncer, self._runner = Debouncer(sensors), Runner(context)
        self._shown: tuple[View, Slots] | None = None
        self._meet()

    def sense(self, events: list[Edge | Lost | Heard], upto: int) -> None:
        self._debouncer.add(e for e in events if not isinstance(e, Heard) and e.input in COLOURS)
        moves = [each for each in self._debouncer.advance(upto) if isinstance(each, Move)]
        for move in sorted(moves, key=lambda move: move.at):
            if not move.on and move.input in self._play.people:
                self._play.lifts.append(move.input)

    def needs(self) -> int | None:
        return self._debouncer.needs()

    def press(self, button: str, held: bool) -> None:
        if button == "start" and self._phase != "playing":
            self.obey(Start())
        elif button == "undo" and self._phase == "playing":
            self.obey(Leave())
        elif button == "undo":
            self._context.host(FIRST_GAME)

    def obey(self, command: Command, player: str | None = None) -> None:
        match command:
            case Leave():
                self._meet()
            case Start(mice=(_, *_)) | Lift() if not self._is_virtual:
                raise Refusal(N_("This box has a real mat. Use the mice on it."))
            case Lift(mouse) if mouse in self._play.people:
                self._play.lifts.append(mouse)
            case Start() if self._phase == "playing":
                raise Refusal(N_("A game is under way. Ask again when it is over."))
            case Start(mice) if mice or self._on_the_mat():
                self._begin("playing", mice or self._on_the_mat())
                self._runner.start(self._game())
            case Start():
                self._meet()

    def step(self) -> int | None:
        due = self._runner.step()
        self._draw()
        return due

    def close(self) -> None:
        self._runner.start(None)
        self._play.light(None)

    def _on_the_mat(self) -> list[str]:
        return [mouse for mouse in COLOURS if self._debouncer.reading(mouse).on]

    def _seated(self, mice: Iterable[str]) -> Play:
        """A mouse belongs to whoever has it in the box's first game."""
        seats, wanted = self._context.home.seats(FIRST_GAME), set(mice)
        order: list[str] = [mouse for mouse in COLOURS if mouse in wanted]
        return Play(self._context, {m: seats[m].id if m in seats else None for m in order})

    def _begin(self, phase: Phase, mice: Iterable[str] = ()) -> None:
        self._phase, self._play = phase, self._seated(mice)
        self._winners: tuple[str, ...] = ()
        self._context.cue(Hush())
        self._play.light(None)

    def _meet(self) -> None:
        self._begin("lobby")
        title = spoken(f"{self._kind.key}_title", self._kind.title)
        self._runner.start(self._play.say(joined(title, _line("mat_game_ready"))))

    def _game(self) -> Steps:
        kind, context, play = self._kind, self._context, self._play
        game_id = context.new_id()
        players = [
            {"id": row.seat, "name": row.known_as, "seat": row.seat, "bot": False}
            for row in self._rows(play)
        ]
        started = {"players": players, "format": kind.key, "guests": False, "resumed": False}
        context.cue(Happened("game_started", kind.key, game_id, started))
        yield from kind.play(Table(play, kind.key, kind.lines, self._random))
        play.light(None)
        best = max(play.scores.values())
        winners = tuple(mouse for mouse, score in play.scores.items() if score == best > 0)
        writer = PageWriter(context, self._heading(game_id))
        writer.write(FinalScores(play.scores), Outcome(play.scores, winners, over=True))
        yield from writer.durable()
        self._phase, self._winners = "over", winners
        result = {"scores": play.scores, "winners": winners}
        context.cue(Happened("game_over", kind.key, game_id, result))
        won = [_line("mat_game_winner", name=play.name_of(each), score=best) for each in winners]
        yield from play.say(joined(*won, _line("mat_game_again")))

    def _heading(self, game_id: str) -> Heading:
        people = {mouse: who for mouse, who in self._play.people.items() if who}
        nameless = Heading(
            game_id, self._kind.key, dict.fromkeys(self._play.people, ""), (), {}, people=people
        )
        return self._context.home.family.labelled(nameless)

    def _rows(self, play: Play) -> tuple[Row, ...]:
        return tuple(
            Row(
                name := play.name_of(mouse).text,
                mouse,
                score,
                "winner" if mouse in self._winners else "",
                name if play.people[mouse] else mouse.capitalize(),
            )
            for mouse, score in play.scores.items()
        )

    def _draw(self) -> None:
        play, here = self._play, self._on_the_mat()
        rows = self._rows(self._seated(here) if self._phase == "lobby" else play)
        view = View(self._phase, play.prompt or _(self._kind.title), play.die, rows)
        slots = Slots({row.seat: "ready" if row.seat in here else "empty" for row in rows})
        if (view, slots) != self._shown:
            self._shown = view, slots
            for cue in (Scene(self._kind.key, view), Board(view.prompt, rows), slots):
                self._context.cue(cue)
