"""Every figure that the referee and the caller go by."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from catbox.core.debounce import Sensor
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import BOWL, CAT, SEATS, check_name, person
from catbox.core.language import N_
from catbox.core.time import from_ms

Format = Literal["classic", "timed", "match", "solo"]
Caller = Literal["box", "cat", "voice"]
Style = Literal["brisk", "gentle"]
Delay = Annotated[float, Meta(ge=0, le=10_000)]

# Seats change hands in a match, so a colour cannot stand for a person. By the seat they began in.
# Translators: nicknames for players with no name. Each but the Cat's suggests its colour.
NICKNAMES = {
    "cat": N_("Whiskers"),
    "red": N_("Cherry"),
    "yellow": N_("Banana"),
    "green": N_("Kiwi"),
    "blue": N_("Blueberry"),
    "purple": N_("Plum"),
    "white": N_("Snowball"),
}
# A bell sooner than this is lost in the word, so a smaller gap is made up by points alone.
SHORTEST_WAIT_MS = 200
CLOCKWORK_CAT = N_("Clockwork Cat")


def seat_of(sensor: str) -> str:
    """The seat of the player who moves this sensor."""
    return CAT if sensor == BOWL else sensor.removesuffix("_outer")


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules of Kitty Cat."""

    format: Annotated[
        Format | None,
        Meta(description="Live play is a match unless this is set; a trace is classic."),
    ] = None
    throws_each: Annotated[
        int, Meta(ge=1, le=1000, description="In a match, each player's throws as the Cat.")
    ] = 3
    minutes: Annotated[float, Meta(gt=0, le=600, description="The length of a timed game.")] = 10
    to_beat: Annotated[
        Annotated[int, Meta(ge=1, le=30)] | None,
        Meta(description="The level to beat in a solo game; unless set, the player's best."),
    ] = None
    caller: Annotated[
        Caller, Meta(description="The box picks the numbers, the Cat picks them, or the Cat calls.")
    ] = "box"
    start_points: Annotated[int, Meta(ge=1, le=10**9, description="What everyone starts with.")] = (
        100
    )
    escape_points: Annotated[int, Meta(ge=0, le=1000, description="Won by escaping.")] = 10
    capture_points: Annotated[
        int, Meta(ge=0, le=1000, description="Won by the Cat for each mouse.")
    ] = 5
    penalty_points: Annotated[
        int, Meta(ge=0, le=1000, description="Lost for a capture, a fault or a miss.")
    ] = 10
    min_reaction_ms: Annotated[
        float, Meta(ge=0, le=1000, description='A move this soon after "One" was a guess.')
    ] = 100
    window_ms: Annotated[
        float, Meta(gt=0, le=60_000, description='How long after "One" the bowl may land.')
    ] = 3000
    arm_ms: Annotated[
        float, Meta(ge=0, le=10_000, description="How long a mouse rests before it is judged.")
    ] = 500
    photo_finish_ms: Annotated[
        float, Meta(ge=0, le=1000, description="A margin under this is a photo finish.")
    ] = 20
    freeze_credit: Annotated[
        bool, Meta(description="House rule: a mouse that broke the freeze counts as caught.")
    ] = False
    wobble_ms: Annotated[
        Annotated[float, Meta(ge=0, le=1000)] | None,
        Meta(description="A mouse that is back this soon made no fault; 150 in live play."),
    ] = None
    one_penalty: Annotated[
        bool | None, Meta(description="A mouse loses one penalty a throw at most; on in live play.")
    ] = None
    retire: Annotated[
        bool | None, Meta(description="A player at zero is out; on, except in a live match.")
    ] = None
    look_ms: Annotated[
        Annotated[float, Meta(ge=0, le=500)] | None,
        Meta(description="From the landing to the look under the bowl; 250 in live play."),
    ] = None
    nicknames: Annotated[
        bool | None,
        Meta(description="A player with no name gets a nickname; on in a live match."),
    ] = None

    def for_live_play(self) -> "Rules":
        """A trace and a stored game have only the kind rules that they name. A table has all."""
        match = self.format in (None, "match")
        usual = {
            "format": "match",
            "wobble_ms": 150,
            "look_ms": 250,
            "one_penalty": True,
            "retire": not match,
            "nicknames": match,
        }
        return replace(self, **{key: v for key, v in usual.items() if getattr(self, key) is None})

    def __post_init__(self) -> None:
        if self.window_ms <= self.min_reaction_ms:
            raise ValueError("window_ms must be more than min_reaction_ms, or nobody may move")


class Pace(Struct, frozen=True, forbid_unknown_fields=True):
    """How the box keeps suspense."""

    style: Annotated[
        Style, Meta(description="Brisk says the least that it can; gentle says everything, slowly.")
    ] = "brisk"
    chance_of_one: Annotated[
        float, Meta(ge=0.05, le=1, description='The chance that any call is "One".')
    ] = 0.35
    chant: Annotated[bool, Meta(description="Whether the box leads the mice's chant.")] = True
    tumble_ms: Annotated[
        Delay | None,
        Meta(description="How long the die rolls; unless set, 600, or 1400 if gentle."),
    ] = None
    pause_ms: Annotated[
        Delay | None,
        Meta(description="The mean pause before a number; unless set, 350, or 900 if gentle."),
    ] = None
    gap_ms: Annotated[
        Delay | None,
        Meta(description="The wait after a number; unless set, 850, or 1300 if gentle."),
    ] = None
    patience_ms: Annotated[
        float, Meta(ge=100, le=600_000, description="How long to wait before naming a late mouse.")
    ] = 12_000

    @property
    def brisk(self) -> bool:
        return self.style == "brisk"

    @property
    def tumble(self) -> int:
        return self._length(self.tumble_ms, 600, 1400)

    @property
    def pause(self) -> int:
        return self._length(self.pause_ms, 350, 900)

    @property
    def gap(self) -> int:
        return self._length(self.gap_ms, 850, 1300)

    def _length(self, given: float | None, brisk: float, gentle: float) -> int:
        return from_ms((brisk if self.brisk else gentle) if given is None else given)


class Handicap(Struct, frozen=True, forbid_unknown_fields=True):
    """What evens the game for a little one."""

    lag_ms: Annotated[
        float,
        Meta(ge=0, le=1000, description="From 200, the others wait about this long for a bell."),
    ] = 0
    bonus: Annotated[int, Meta(ge=0, le=1000, description="Extra points for each escape.")] = 0


class Legacy(Struct, frozen=True):
    """Rulings that no new game can have, but that a stored game or its trace may name."""

    edition: int = 2  # of the rulings: 1 knew no quick slam and no shadow
    head_starts: dict[str, float] = {}  # ms after the landing, by player id


class Setup(Struct, frozen=True):
    """A game's settings. A player's id is the seat they start in: "cat" or a colour."""

    rules: Rules = Rules()
    names: dict[str, str] = {}
    sensors: dict[str, Sensor] = {}
    pace: Pace = Pace()
    handicaps: dict[str, Handicap] = {}  # by player id
    people: dict[str, str] = {}  # person ids, by player id
    speeds: dict[str, str] = {}  # the bots' ages, by player id
    legacy: Legacy = Legacy()

    def name(self, player: str) -> str:
        return self.names.get(player) or player

    def nickname(self, player: str) -> str | None:
        if self.names.get(player) or not (usual := self.usual_nickname(player)):
            return None
        return f"{usual} Mouse" if person(usual) in map(person, self.names.values()) else usual

    def usual_nickname(self, player: str) -> str | None:
        if player == CAT and self.rules.format == "solo":
            return CLOCKWORK_CAT
        return NICKNAMES[player] if self.rules.nicknames else None

    def evens_out(self, players: Iterable[str]) -> bool:
        """Whether some of these players go on "One" while others must wait."""
        return len(set(map(self.goes_on_one, players))) > 1

    def goes_on_one(self, player: str) -> bool:
        """Everyone else waits for the bell, if there is one."""
        return player in self.handicaps and self.handicaps[player].lag_ms >= SHORTEST_WAIT_MS

    def bonus(self, player: str) -> int:
        return self.handicaps[player].bonus if player in self.handicaps else 0

    def player_called(self, name: str) -> str:
        """The id of a player who is given by id or, in any letter case, by name."""
        if name in SEATS:
            return name
        called = {person(self.nickname(seat) or ""): seat for seat in SEATS if self.nickname(seat)}
        called |= {person(given): seat for seat, given in self.names.items() if given}
        return called.get(person(name), person(name))

    def sensor(self, name: str) -> Sensor:
        """An outer sensor is like its mouse's other one, unless it has settings of its own."""
        given = self.sensors.get(name) or self.sensors.get(seat_of(name))
        return given or Sensor(settle_ms=80 if name == BOWL else 30)

    def check(self, among: tuple[str, ...] = SEATS) -> None:
        """`among` are the seats that may play: one with no name goes by its colour."""
        for seat in (*self.names, *self.handicaps):
            if seat not in SEATS:
                raise Refusal(f"There is no seat called {quoted(seat)}. {suggest(seat, SEATS)}")
        for name in filter(None, self.names.values()):
            check_name(name)
        taken = [person(self.name(seat)) for seat in among]
        for seat in self.names:
            if taken.count(person(self.name(seat))) > 1:
                raise Refusal(
                    N_("Two players would be called {name}. Change one name."),
                    name=quoted(self.name(seat)),
                )
