"""What a game tells its outputs. Cues speak of sound, light and text, never of rules."""

from collections.abc import Callable
from typing import Any, Final, Literal

from msgspec import Struct

from catbox.core.family import Family, Person
from catbox.core.memory import Memory
from catbox.core.receipt import Receipt
from catbox.core.saved import Heading, Outcome


class Name(Struct, frozen=True, omit_defaults=True):
    """A player for the voice to name, or to call by their seat if the name cannot be spoken."""

    name: str | None
    seat: str  # "cat" or a colour
    say: str = ""  # for the voice in place of the name
    person: str = ""  # their id, by which a recording is found


# A clip's key, a number from 0 to 9999, or a player.
Word = str | int | Name


class Cue(Struct, frozen=True):
    """A message from the game, or the box, to every output that `hears` its class."""


class Say(Cue, frozen=True):
    """A sentence to print, and its words to speak. Signed when the last word has been heard."""

    text: str
    words: tuple[Word, ...]
    receipt: Receipt
    aside: bool = False  # patter such as the chant, which a log leaves out


class Hush(Cue, frozen=True):
    """Stop speaking, and forget whatever was waiting to be said."""


class Calling(Cue, frozen=True):
    """Speak this number now. A secret: for voices only. Signed with its first audible sample."""

    number: int
    receipt: Receipt
    bell_ms: float = 0  # if set, the voice rings `bell` this long after that sample
    bell: str = "fx_bell"


class Called(Cue, frozen=True):
    """A number has been called, so screens may show it. With no voice, showing it is the call."""

    number: int
    at: int
    spoken: bool
    bell: int = 0  # how long after `at` the bell rings: for bots, never for screens


class Tumble(Cue, frozen=True):
    """The die is in the air until the next `Die`."""


class Flash(Cue, frozen=True):
    """The lights flash once."""


class Die(Cue, frozen=True):
    """The die settles on a colour, or goes dark. Signed with when it was shown."""

    colour: str | None
    receipt: Receipt


SlotState = Literal["empty", "ready", "frozen", "escaped", "caught", "false_start", "faulty"]
Mark = Literal["", "cat", "turn", "out", "winner"]


class Slots(Cue, frozen=True):
    """Every slot in play, by colour. The rest are dark."""

    states: dict[str, SlotState]


class Row(Struct, frozen=True):
    name: str
    seat: str  # "cat" or a colour
    score: int
    mark: Mark = ""
    known_as: str = ""  # to programs: the name as it is in English


class Board(Cue, frozen=True):
    """The scoreboard. An `urgent` headline, such as a call, must show at once."""

    headline: str
    rows: tuple[Row, ...]
    urgent: bool = False
    ends_at: int | None = None  # when a running timed game ends


class Scene(Cue, frozen=True):
    """All that a page may draw: `public` for anyone, `private` only for that player."""

    game: str
    public: Struct
    private: dict[str, Struct] = {}
    sealed: bool = False  # secrets have been dealt, so no seat may change hands
    mid_throw: bool = False  # players await a call: do not talk over it, or show the pick button
    # A command's tag, and the player whose token alone may send it once their seat is claimed.
    reserved: dict[str, str] = {}
    locked: dict[str, str] = {}  # seats that not even their holder may free just now, and why


class Notice(Cue, frozen=True):
    """News for a grown-up, such as a lost sound card: one line with the cause and the cure."""

    text: str


class Volume(Cue, frozen=True):
    percent: int


class Language(Cue, frozen=True):
    """The box's language has changed. `Household.set_language` changes it."""

    code: str


class Rerecorded(Cue, frozen=True):
    """The family has kept or removed a recording, so a voice fetches its calls afresh."""


class SavePage(Cue, frozen=True):
    """The next page of a game's record. May hold secrets. Signed once it is durable."""

    heading: Heading
    number: int  # from 0, with no gaps
    page: Struct
    outcome: Outcome
    receipt: Receipt


class Remember(Cue, frozen=True):
    """All that the box remembers, in place of what it did before. Signed once it is durable."""

    memory: Memory
    receipt: Receipt


class People(Cue, frozen=True):
    """The family as it now stands, for screens."""

    family: Family


class Forgotten(Cue, frozen=True):
    """Keep nothing of these people. Signed once the disk holds nothing of them."""

    people: tuple[Person, ...]
    receipt: Receipt


class Amended(Cue, frozen=True):
    """A stored game has been corrected beside the running box."""

    game_id: str


EVENT_TYPES: Final = (
    "game_started", "roll", "call", "throw", "correction", "game_over", "deal", "move", "round",
)  # fmt: skip


class Happened(Cue, frozen=True):
    """An event for other people's programs, once the table knows it. Never holds a secret."""

    type: str
    game: str
    game_id: str
    fields: Struct | dict[str, Any] = {}


class Numbered(Cue, frozen=True):
    """A `Happened` as the box passes it on. `line` is its JSON, as docs/events.md has it."""

    number: int  # from 1 in each run of the box
    happened: Happened
    line: bytes


class Listen(Cue, frozen=True):
    """Whether the microphone is to listen for the Cat's number."""

    on: bool
    receipt: Receipt  # signed once it is listening
    cat: str = ""  # the Cat's person id, if they have one


class Learn(Cue, frozen=True):
    """Tells the microphone when the last throw's "One" began, or None if that is not certain."""

    one: int | None


class Flush(Cue, frozen=True):
    """Asks the web server to call `done` once it has had every cue that came before."""

    done: Callable[[], None]
