"""Draws the scene for the pages and the board for the displays, whenever they change."""

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.cues import Board, Mark, Row, Scene
from catbox.core.language import _
from catbox.core.lines import seat_name
from catbox.core.time import SECOND
from catbox.games.cards.play.live_game import LiveGame
from catbox.games.cards.play.lobby import Lobby
from catbox.games.cards.play.view import Mine, PlayerView, View, ViewState
from catbox.games.cards.rules.match import OUT_AT, Match
from catbox.games.cards.rules.record import KEY
from catbox.games.cards.rules.settings import COLOURS, Seat, table_of
from catbox.games.cards.rules.spread import Spread, spread_of

NEWS = 6  # events; enough for a page to animate all that one step can bring


class Screens:
    def __init__(self, state: ViewState, lobby: Lobby) -> None:
        self._state, self._lobby = state, lobby
        self._scene: Scene | None = None
        self._board: Board | None = None

    def draw(self, live: LiveGame | None, *, mendable: bool) -> None:
        context = self._state.context
        ends_at = live.ends_at if live else None
        view, private = self._playing(live) if live else self._waiting(mendable)
        round_ = live and live.match.round
        sealed = bool(round_ and round_.step != "over")
        locked = live.locked() if live else {}
        scene = Scene(KEY, view, private, sealed=sealed, locked=locked)
        if scene != self._scene:
            self._scene = scene
            left = None if ends_at is None else max(0, ends_at - context.now) / SECOND
            context.cue(replace(scene, public=replace(view, seconds_left=left)))
        if (board := _board(view, ends_at)) != self._board:
            self._board = board
            context.cue(board)

    def _waiting(self, mendable: bool) -> tuple[View, dict[str, Struct]]:
        rules, people = self._lobby.rules, self._lobby.people
        players = [
            PlayerView(colour, each.name, seat, named=True, person=each.id)
            if (each := people.get(colour))
            else PlayerView(colour, seat_name(colour), seat)
            for colour, seat in rules.seats.items()
        ]
        free = [colour for colour in COLOURS if not rules.seats.get(colour, Seat()).bot]
        view = View("lobby", self._state.prompt, table_of(rules), tuple(players), mendable=mendable)
        return view, dict.fromkeys(free, Mine())

    def _playing(self, live: LiveGame) -> tuple[View, dict[str, Struct]]:
        state, match = self._state, live.match
        caught_up = bool(match.round and len(match.round.public()) == len(state.events))
        mine = {
            player: Mine() if state.phase == "offer" else live.mine(player, caught_up=caught_up)
            for player in live.people
        }
        awaited = {
            "look": match.to_look,
            "play": [player for player in mine if mine[player].moves],
            "enter": [player for player in match.still_in if player not in match.entered],
        }.get(state.phase, state.awaited)
        view = View(
            phase=state.phase,
            prompt=state.prompt,
            rules=table_of(match.rules),
            players=self._players(match),
            game_id=live.writer.heading.id,
            round=state.round,
            deal=match.deals,
            awaited=tuple(awaited),
            spread=self._spread(live),
            told=len(state.events),
            news=tuple(state.events[-NEWS:]),
            sum=state.sum,
            sheet=state.sheet,
        )
        return view, {str(player): private for player, private in mine.items()}

    def _players(self, match: Match) -> tuple[PlayerView, ...]:
        state, rules = self._state, match.rules
        played = state.sheet[-1].hands if state.sheet else state.scores
        return tuple(
            PlayerView(
                id=player,
                name=state.called(player),
                seat=rules.seats[player],
                named=bool(state.names.get(player)),
                person=state.people.get(player),
                score=score,
                total=state.totals.get(player),
                out=rules.match == "hundred" and (score >= OUT_AT or player not in played),
                winner=player in state.winners,
            )
            for player, score in state.scores.items()
        )

    def _spread(self, live: LiveGame) -> Spread | None:
        state, match = self._state, live.match
        if not match.rules.real_cards:
            return spread_of(state.order, state.events) if state.order else None
        hands = match.hands_of(len(match.results) + match.is_open)
        players = match.still_in if match.is_open else list(hands)
        return Spread({p: list(hands.get(p, [None] * 4)) for p in players}, 0, None)


def _board(view: View, ends_at: int | None) -> Board:
    """The scoreboard: the hands' totals while they are counted, and otherwise the scores."""
    winners = [player.name for player in view.players if player.winner]
    counting = view.phase == "count" and not winners
    rows = tuple(
        Row(
            player.name,
            player.id,
            player.total or 0 if counting else player.score,
            _mark(player, view),
            known_as=player.name if player.named else player.id.capitalize(),
        )
        for player in view.players
        if not counting or player.total is not None
    )
    if view.phase == "over":
        headline = _("{name} wins!", name=winners[0]) if len(winners) == 1 else _("A shared win!")
    elif view.phase in ("lobby", "offer"):
        headline = _("Cats Chase Mice")
    elif counting:
        # Translators: over the totals of the hands of cards, on a display of about 16 letters.
        headline = _("Round {number} hands", number=view.round)
    else:
        headline = _("Round {number}", number=view.round)
    return Board(headline, rows, ends_at=ends_at)


def _mark(player: PlayerView, view: View) -> Mark:
    if player.winner or player.out:
        return "winner" if player.winner else "out"
    return "turn" if view.phase == "play" and view.spread and view.spread.turn == player.id else ""
