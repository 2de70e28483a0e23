"""How a game of Kitty Cat is stored, and how it is opened again."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from catbox.core.inputs import CAT
from catbox.core.saved import Heading, Outcome, Saved
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.corrections import asked_for, corrected
from catbox.games.kitty.rules.events import Correction, Event, Left
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import Throw

KEY = "kitty"


class Page(Struct, frozen=True):
    """What happened since the page before. Times count from the start of the game."""

    events: tuple[Event, ...]
    throws: tuple[Throw, ...]  # as they were announced
    upto: int  # how far the timeline had been advanced
    time_is_up: bool = False


_page_decoder = msgspec.json.Decoder(Page)


def heading_for(
    game_id: str, setup: Setup, mice: Sequence[str], bots: Sequence[str], *, guests: bool = False
) -> Heading:
    players = {player: setup.names.get(player, "") for player in (CAT, *mice)}
    nameless = msgspec.to_builtins(replace(setup, names={}))
    nicknames = {player: name for player in players if (name := setup.nickname(player))}
    playing = tuple(bot for bot in bots if bot in players)
    return Heading(game_id, KEY, players, playing, nameless, nicknames=nicknames, guests=guests)


def setup_of(heading: Heading) -> Setup:
    names = {player: name for player, name in heading.players.items() if name}
    rules = {"edition": 1} | heading.setup.get("rules", {})  # the first release named none
    return replace(msgspec.convert(heading.setup | {"rules": rules}, Setup), names=names)


def mice_of(heading: Heading) -> list[str]:
    return [player for player in heading.players if player != CAT]


def pages_of(saved: Saved) -> list[Page]:
    return [_page_decoder.decode(page) for page in saved.pages]


def outcome_of(timeline: Timeline, *, abandoned: bool = False) -> Outcome:
    winners = timeline.card.winners
    return Outcome(timeline.card.standing.scores, winners, bool(winners), abandoned and not winners)


def amend(saved: Saved, command: commands.Correct) -> tuple[Page, Outcome]:
    """The page that adds a correction to a stored game, and how the game then stands."""
    timeline = judge_again(saved)
    event = asked_for(command, timeline.card, timeline.setup, timeline.horizon)
    timeline.add([event])
    timeline.advance(timeline.upto)
    return Page((event,), (), timeline.upto), outcome_of(timeline)


def as_announced(saved: Saved) -> Scorecard:
    """The verdicts that were given at the time, with the corrections on top. Nothing is judged."""
    card = Scorecard(setup_of(saved.heading), mice_of(saved.heading))
    for page in pages_of(saved):
        for throw in page.throws:
            card.add(throw)
        for event in page.events:
            if isinstance(event, Correction):
                card.amend(event.throw, corrected(card, event))
            elif isinstance(event, Left):
                card.leave(event.player)
        card.time_is_up |= page.time_is_up
    return card


def judge_again(saved: Saved, setup: Setup | None = None) -> Timeline:
    """The game as it stood after its last page, under its own settings or under others."""
    timeline = Timeline(
        setup or setup_of(saved.heading), mice_of(saved.heading), lenient=bool(setup)
    )
    pages = pages_of(saved)
    timeline.add(event for page in pages for event in page.events)
    timeline.advance(pages[-1].upto if pages else 0)
    return timeline
