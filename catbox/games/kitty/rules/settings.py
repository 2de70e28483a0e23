"""Every figure that the referee and the caller go by."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from catbox.core.debounce import Sensor
from catbox.core.inputs import BOWL, CAT, SEATS, person, seat_of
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


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules of Kitty Cat."""

    format: Format | None = None
    """Live play is a match unless this is set; a trace is classic."""
    throws_each: Annotated[int, Meta(ge=1, le=1000)] = 3
    """In a match, each player's throws as the Cat."""
    minutes: Annotated[float, Meta(gt=0, le=600)] = 10
    """The length of a timed game."""
    to_beat: Annotated[int, Meta(ge=1, le=30)] | None = None
    """The level to beat in a solo game; unless set, the player's best."""
    caller: Caller = "box"
    """The box picks the numbers, the Cat picks them, or the Cat calls."""
    start_points: Annotated[int, Meta(ge=1, le=10**9)] = 100
    """What everyone starts with."""
    escape_points: Annotated[int, Meta(ge=0, le=1000)] = 10
    """Won by escaping."""
    capture_points: Annotated[int, Meta(ge=0, le=1000)] = 5
    """Won by the Cat for each mouse."""
    penalty_points: Annotated[int, Meta(ge=0, le=1000)] = 10
    """Lost for a capture, a fault or a miss."""
    min_reaction_ms: Annotated[float, Meta(ge=0, le=1000)] = 100
    """A move this soon after "One" was a guess."""
    window_ms: Annotated[float, Meta(gt=0, le=60_000)] = 3000
    """How long after "One" the bowl may land."""
    arm_ms: Annotated[float, Meta(ge=0, le=10_000)] = 500
    """How long a mouse rests before it is judged."""
    photo_finish_ms: Annotated[float, Meta(ge=0, le=1000)] = 20
    """A margin under this is a photo finish."""
    freeze_credit: bool = False
    """House rule: a mouse that broke the freeze counts as caught."""
    wobble_ms: Annotated[float, Meta(ge=0, le=1000)] | None = None
    """A mouse that is back this soon made no fault; 150 in live play."""
    one_penalty: bool | None = None
    """A mouse loses one penalty a throw at most; on in live play."""
    retire: bool | None = None
    """A player at zero is out; on, except in a live match."""
    look_ms: Annotated[float, Meta(ge=0, le=500)] | None = None
    """From the landing to the look under the bowl; 250 in live play."""
    nicknames: bool | None = None
    """A player with no name gets a nickname; on in a live match."""

    def for_live_play(self) -> "Rules":
        """These rules with the kind ones on, unless set. A trace has only those that it names."""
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

    style: Style = "brisk"
    """Brisk says the least that it can; gentle says everything, slowly."""
    chance_of_one: Annotated[float, Meta(ge=0.05, le=1)] = 0.35
    """The chance that any call is "One"."""
    chant: bool = True
    """Whether the box leads the mice's chant."""
    tumble_ms: Delay | None = None
    """How long the die rolls; unless set, 600, or 1400 if gentle."""
    pause_ms: Delay | None = None
    """The mean pause before a number; unless set, 350, or 900 if gentle."""
    gap_ms: Delay | None = None
    """The wait after a number; unless set, 850, or 1300 if gentle."""
    patience_ms: Annotated[float, Meta(ge=100, le=600_000)] = 12_000
    """How long to wait before naming a late mouse."""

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

    lag_ms: Annotated[float, Meta(ge=0, le=1000)] = 0
    """From 200, the others wait about this long for a bell."""
    bonus: Annotated[int, Meta(ge=0, le=1000)] = 0
    """Extra points for each escape."""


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
        """Whether a player goes on "One". Everyone else waits for the bell, if there is one."""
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
        """A sensor's timing. An outer one is like its mouse's other, unless it has its own."""
        given = self.sensors.get(name) or self.sensors.get(seat_of(name))
        return given or Sensor(settle_ms=80 if name == BOWL else 30)
