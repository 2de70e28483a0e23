"""Beat the clockwork Cat: how a solo game is offered and set up. The rest is ordinary play."""

from collections.abc import Mapping

from msgspec.structs import replace

from catbox.core.inputs import BOWL, CAT
from catbox.core.lines import Line
from catbox.core.saved import Heading, Past, Saved
from catbox.core.script import Script, Wait, cut_short
from catbox.core.time import SECOND
from catbox.games.kitty.play.caller import Suspense
from catbox.games.kitty.play.live_game import LiveGame
from catbox.games.kitty.play.sensors import Sensors
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules.record import heading_for, mice_of, setup_of
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Setup

# The level to beat for someone who has no best of their own.
LITTLE_ONES_FIRST, OTHERS_FIRST = 6, 11
THROWS_WITH_NO_BOWL = 2  # after which the box offers to be the Cat
TIME_TO_ANSWER = 10 * SECOND
ALL_DECOYS_FROM = 20  # this level; below it they are fewer, since small children fall for them


def without_a_cat(setup: Setup) -> Setup:
    """A set-up for solo play: the box calls, and with no bell a level is the same for all."""
    return replace(
        setup,
        rules=replace(setup.rules, format="solo", caller="box", look_ms=None),
        names={seat: name for seat, name in setup.names.items() if seat != CAT},
        people={seat: each for seat, each in setup.people.items() if seat != CAT},
        handicaps={},
    )


def game_like(
    heading: Heading, game_id: str, pasts: Mapping[str, Past], to_beat: int | None
) -> Saved:
    """A new solo game for the same mice. By default the level to beat is their lowest best."""
    setup = setup_of(heading)

    def best(mouse: str) -> int:
        first = LITTLE_ONES_FIRST if mouse in setup.handicaps else OTHERS_FIRST
        return pasts.get(setup.people.get(mouse, ""), Past()).most.get("level") or first

    mice, solo = mice_of(heading), without_a_cat(setup)
    rules = replace(solo.rules, to_beat=to_beat or min(map(best, mice)))
    bots = [bot for bot in heading.bots if bot != CAT]
    return Saved(heading_for(game_id, replace(solo, rules=rules), mice, bots), [])


def nobody_has_the_bowl(live: LiveGame) -> bool:
    """Whether to offer solo play: the first throws had no landing. It is true just once."""
    card, heading = live.timeline.card, live.heading
    by_people = CAT not in heading.bots and {*mice_of(heading)} - {*heading.bots}
    match = card.rules.format == "match"
    throws = min(THROWS_WITH_NO_BOWL, card.rules.throws_each) if match else THROWS_WITH_NO_BOWL
    if not by_people or heading.guests or len(card.throws) != throws:
        return False
    return all(throw.landing is None and not throw.undone for throw in card.throws)


def invite(state: ViewState, sensors: Sensors, words: Line, mice: list[str]) -> Script[bool | None]:
    """Ask aloud. A mouse that is pulled away says yes and the bowl says no: no button is needed.

    Returns None if neither comes in time.
    """
    resting: set[str] = set()
    bowl_seen_up = False

    def bowl_came_down() -> bool:
        nonlocal bowl_seen_up
        bowl_seen_up |= not sensors[BOWL].on
        resting.update(mouse for mouse in mice if sensors[mouse].on)
        return bowl_seen_up and sensors[BOWL].on

    def pulled() -> bool:
        return any(not sensors[mouse].on for mouse in resting)

    def script() -> Script[None]:
        yield from state.say(words)
        yield Wait(pulled, state.context.now + TIME_TO_ANSWER)

    yield from cut_short(script(), bowl_came_down)
    return False if bowl_came_down() else pulled() or None


class Clockwork(Suspense):
    """A solo game's chances: the first throw is a plain race, and decoys grow with the level."""

    def __init__(self, card: Scorecard, seed: str) -> None:
        super().__init__(card.setup.pace, seed)
        self._card = card

    def colour(self) -> str:
        colour = super().colour()
        is_first = not self._card.throws and len(self._card.players) < 7
        return self.colour() if is_first and colour in self._card.players else colour

    def chance_of_one(self) -> float:
        decoys = min(self._card.standing.level / ALL_DECOYS_FROM, 1) if self._card.throws else 0
        return 1 - decoys * (1 - super().chance_of_one())
