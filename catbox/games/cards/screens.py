"""Draws the scene for the pages and the board for the displays, whenever they change."""

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.cues import Board, Row, Scene
from catbox.core.time import SECOND
from catbox.games.cards.lobby import Lobby
from catbox.games.cards.match import OUT_AT
from catbox.games.cards.record import KEY
from catbox.games.cards.rules import CardRules, Seat, TableRules
from catbox.games.cards.seating import COLOURS
from catbox.games.cards.show import Show
from catbox.games.cards.sitting import Sitting
from catbox.games.cards.spread import Spread, spread_of
from catbox.games.cards.view import Mine, PlayerView, View

NEWS = 6  # events; enough for a page to animate all that one step can bring


class Screens:
    def __init__(self, show: Show, lobby: Lobby) -> None:
        self._show, self._lobby = show, lobby
        self._scene: Scene | None = None
        self._board: Board | None = None

    def draw(self, sitting: Sitting | None) -> None:
        stage = self._show.stage
        ends_at = sitting.ends_at if sitting else None
        view, private = self._playing(sitting) if sitting else self._waiting()
        round_ = sitting and sitting.match.round
        scene = Scene(KEY, view, private, sealed=bool(round_ and round_.step != "over"))
        if scene != self._scene:
            self._scene = scene
            left = None if ends_at is None else max(0, ends_at - stage.now) / SECOND
            stage.cue(replace(scene, public=replace(view, seconds_left=left)))
        if (board := _board(view, ends_at)) != self._board:
            self._board = board
            stage.cue(board)

    def _waiting(self) -> tuple[View, dict[str, Struct]]:
        rules, names = self._lobby.rules, self._lobby.names
        players = [PlayerView(c, names.get(c) or c.capitalize(), s) for c, s in rules.seats.items()]
        free = [colour for colour in COLOURS if not rules.seats.get(colour, Seat()).bot]
        view = View("lobby", self._show.prompt, _table(rules), tuple(players))
        return view, dict.fromkeys(free, Mine())

    def _playing(self, sitting: Sitting) -> tuple[View, dict[str, Struct]]:
        show, match = self._show, sitting.match
        caught_up = bool(match.round and len(match.round.public()) == len(show.events))
        mine = {
            player: Mine() if show.phase == "offer" else sitting.mine(player, caught_up=caught_up)
            for player in sitting.people
        }
        awaited = {
            "look": match.to_look,
            "play": [player for player in mine if mine[player].moves],
            "enter": [player for player in match.still_in if player not in match.entered],
        }.get(show.phase, show.awaited)
        view = View(
            phase=show.phase,
            prompt=show.prompt,
            rules=_table(match.rules),
            players=self._players(match.rules),
            game_id=sitting.diary.heading.id,
            round=show.round,
            deal=match.deals,
            awaited=tuple(awaited),
            spread=self._spread(sitting),
            told=len(show.events),
            news=tuple(show.events[-NEWS:]),
            sum=show.sum,
        )
        return view, {str(player): private for player, private in mine.items()}

    def _players(self, rules: CardRules) -> tuple[PlayerView, ...]:
        show = self._show
        return tuple(
            PlayerView(
                id=player,
                name=show.called(player),
                seat=rules.seats[player],
                score=score,
                total=show.totals.get(player),
                out=rules.match == "hundred" and score >= OUT_AT,
                winner=player in show.winners,
            )
            for player, score in show.scores.items()
        )

    def _spread(self, sitting: Sitting) -> Spread | None:
        show, match = self._show, sitting.match
        if not match.rules.real_cards:
            return spread_of(show.order, show.events) if show.order else None
        players = match.still_in if match.is_open else list(match.entered)
        return Spread({p: list(match.entered.get(p, [None] * 4)) for p in players}, 0, None)


def _table(rules: CardRules) -> TableRules:
    return TableRules(*(getattr(rules, name) for name in TableRules.__struct_fields__))


def _board(view: View, ends_at: int | None) -> Board:
    """While hands are being counted it shows their totals, and otherwise the match's scores."""
    winners = [player.name for player in view.players if player.winner]
    counting = view.phase == "count" and not winners
    turn = view.spread.turn if view.spread and view.phase == "play" else None
    rows = tuple(
        Row(
            player.name,
            player.id,
            player.total or 0 if counting else player.score,
            "winner"
            if player.winner
            else "out"
            if player.out
            else "turn"
            if player.id == turn
            else "",
        )
        for player in view.players
        if not counting or player.total is not None
    )
    if view.phase == "over":
        headline = f"{winners[0]} wins!" if len(winners) == 1 else "A shared win!"
    elif view.phase in ("lobby", "offer"):
        headline = "Cats Chase Mice"
    else:
        headline = f"Round {view.round}" + (" hands" if counting else "")
    return Board(headline, rows, ends_at=ends_at)
