"""How a game of Kitty Cat is stored, and how it is opened again."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from catbox.core.inputs import CAT
from catbox.core.saved import Heading, Outcome, Saved
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.corrections import asked_for
from catbox.games.kitty.rules.events import Event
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
    del nameless["legacy"], nameless["people"]
    nicknames = {player: name for player in players if (name := setup.nickname(player))}
    playing = tuple(bot for bot in bots if bot in players)
    people = {player: who for player, who in setup.people.items() if player in players}
    return Heading(game_id, KEY, players, playing, nameless, nicknames, guests, people)


def setup_of(heading: Heading) -> Setup:
    names = {player: name for player, name in heading.players.items() if name}
    rules = dict(heading.setup.get("rules", {}))
    legacy = {
        # Edition 1 had no number, and is known by its lack of the kind rules.
        "edition": rules.pop("edition", 2 if "wobble_ms" in rules else 1),
        "head_starts": heading.setup.get("head_starts", {}),
    }
    stored = heading.setup | {"rules": rules, "legacy": legacy}
    return replace(msgspec.convert(stored, Setup), names=names, people=dict(heading.people))


def mice_of(heading: Heading) -> list[str]:
    return [player for player in heading.players if player != CAT]


def pages_of(saved: Saved) -> list[Page]:
    return [_page_decoder.decode(page) for page in saved.pages]


def outcome_of(timeline: Timeline, *, abandoned: bool = False, untold: bool = False) -> Outcome:
    """`untold` is for a game whose winner, if it has one, has yet to be announced."""
    card = timeline.card
    scores, over = card.standing.scores, bool(card.winners)
    return Outcome(
        scores,
        card.winners,
        over,
        abandoned=abandoned and not over,
        untold=over and untold and not abandoned,
        level=max(scores[mouse] for mouse in card.players[1:]) if card.solo else None,
    )


def amend(saved: Saved, command: commands.Correct) -> tuple[Page, Outcome]:
    """The page that adds a correction to a stored game, and how the game then stands."""
    timeline = carried_on(saved)
    event = asked_for(command, timeline.card, timeline.setup, timeline.horizon)
    timeline.recall([event], [])
    return Page((event,), (), timeline.upto), outcome_of(timeline)


def closing_page(saved: Saved) -> tuple[Page, Outcome]:
    """The page that gives up an unfinished game, so that it is not offered again."""
    timeline = carried_on(saved)
    return Page((), (), timeline.upto), outcome_of(timeline, abandoned=True)


def carried_on(saved: Saved) -> Timeline:
    """The game as it was announced, ready to be played on. No edge is judged again."""
    timeline, pages = Timeline(setup_of(saved.heading), mice_of(saved.heading)), pages_of(saved)
    for page in pages:
        timeline.recall(page.events, page.throws)
    timeline.advance(pages[-1].upto if pages else 0)
    timeline.card.time_is_up = any(page.time_is_up for page in pages)
    return timeline


def as_announced(saved: Saved) -> Scorecard:
    """The verdicts that were given at the time, with the corrections on top."""
    return carried_on(saved).card


def judge_again(saved: Saved) -> Timeline:
    """The game as today's referee makes it out from the stored edges."""
    timeline, pages = Timeline(setup_of(saved.heading), mice_of(saved.heading)), pages_of(saved)
    timeline.add(event for page in pages for event in page.events)
    timeline.advance(pages[-1].upto if pages else 0)
    return timeline
