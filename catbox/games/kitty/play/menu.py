"""The spoken menu: pick moves on to the next choice, start says yes, and undo goes back."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from catbox.core.cues import Hush
from catbox.core.errors import Refusal
from catbox.core.game import Opening
from catbox.core.inputs import CAT
from catbox.core.language import _, current
from catbox.core.lines import Line, joined
from catbox.core.script import remark
from catbox.games.kitty.play.next_game import NextGame
from catbox.games.kitty.play.view import ViewState
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.commands import Choose, Command, Sit
from catbox.games.kitty.rules.settings import NICKNAMES, Format, Setup
from catbox.games.kitty.speech import Speech
from catbox.games.kitty.text import line

# What makes a game short, medium or long, in each format.
LENGTHS = {
    "match": ("throws_each", (1, 3, 5)),
    "timed": ("minutes", (5, 10, 15)),
    "classic": ("start_points", (50, 100, 150)),
}
FORMATS: tuple[Format, ...] = ("match", "classic", "timed", "solo")
VOLUME_STEP = 10


class Item(NamedTuple):
    words: Callable[[], Line]  # made when they are said, in the language of that moment
    chosen: Callable[[], object]


def _item(key: str, chosen: Callable[[], object]) -> Item:
    return Item(partial(line, key), chosen)


class Menu:
    """The spoken menu. It changes the game only by commands, as a page does."""

    def __init__(
        self,
        state: ViewState,
        next_game: NextGame,
        obey: Callable[[Command], None],
        opening: Opening,
    ) -> None:
        self._state, self._context, self._next = state, state.context, next_game
        self._obey, self._opening = obey, opening
        self._on_back: Callable[[], object] = lambda: None
        self._top: list[Item] = []
        self._items: list[Item] = []
        self._at = 0
        self._on_close: Callable[[], object] = lambda: None
        self._to_say: Line | None = None
        self._explained = False

    @property
    def is_open(self) -> bool:
        return bool(self._items)

    def open_in_the_lobby(self, newcomer: bool) -> None:
        lesson = _item("menu_lesson", partial(self._close_with, commands.Lesson()))
        who = [_item("menu_who", self._who_sits)] if self._context.home.family.people else []
        language = [_item("menu_language", self._language)] if self._opening.languages[1:] else []
        solo = self._next.table.rules.format == "solo"  # which has no length and no Cat to call
        choices = [
            *who,
            _item("menu_little", self._who_is_little),
            _item("menu_game", self._game),
            *([] if solo else [_item("menu_length", self._length)]),
            _item("menu_pace", self._pace),
            *([] if solo else [_item("menu_caller", self._caller)]),
            *self._at_any_time(),
        ]
        play = _item("menu_play", partial(self._close_with, commands.Start()))
        self._open(
            [play, lesson, *language, *choices] if newcomer else [play, *choices, *language, lesson]
        )

    def open_at_an_offer(self) -> None:
        carry_on = _item("menu_carry_on", partial(self._close_with, commands.Start()))
        afresh = _item("menu_new_game", partial(self._close_with, commands.Leave()))
        self._open([carry_on, afresh, *self._at_any_time()])

    def open_in_a_game(self, setup: Setup, scores: Callable[[], Line]) -> None:
        self._obey(commands.Pause())
        end = _item("are_you_sure", partial(self._close_with, commands.End()))
        self._open(
            [
                _item("menu_carry_on", partial(self._close_with, commands.Start())),
                _item("menu_scores", lambda: self._back(scores())),
                _item("menu_drop", partial(self._who_has_gone, setup)),
                _item("menu_end", partial(self._offer, [end])),
                *self._at_any_time(),
            ]
        )
        self._on_close = partial(self._obey, commands.Start())

    def close(self) -> None:
        self._items, self._to_say = [], None

    def press(self, button: str) -> None:
        if button == "pick":
            self._at = (self._at + 1) % len(self._items)
            self._say()
        elif button == "start":
            try:
                self._items[self._at].chosen()
            except Refusal as refusal:
                self._back(Line(str(refusal), ("not_now",)))
        elif self._items is not self._top:
            self._on_back()
            self._back()
        else:
            self.close()
            self._to_say = line("all_right")
            self._on_close()

    def speak(self) -> None:
        """Say the present choice, cutting off the last, so that nobody has to hear it out."""
        if words := self._to_say:
            self._to_say = None
            self._state.prompt = words.text
            self._context.cue(Hush())
            remark(self._context, words)

    def _open(self, items: list[Item]) -> None:
        self._top, self._items, self._at = items, items, 1
        self._on_close = lambda: None
        self._say(*([] if self._explained else [line("menu")]))
        self._explained = True

    def _offer(self, items: Iterable[Item], *first: Line, at: int = 0) -> None:
        self._items, self._at = list(items), at
        self._on_back = lambda: None
        self._say(*first)

    def _back(self, *first: Line) -> None:
        self._items, self._at = self._top, 0
        self._say(*first)

    def _say(self, *first: Line) -> None:
        self._to_say = joined(*first, self._items[self._at].words())

    def _close_with(self, command: Command) -> None:
        if isinstance(command, commands.Start) and len(self._state.seating) == 1:
            self._back(line("need_a_mouse"))
            return
        self._obey(command)
        self.close()

    def _at_any_time(self) -> list[Item]:
        items = [_item("menu_volume", self._volume)]
        if self._opening.address():
            items.append(_item("menu_address", self._say_address))
        if own_wifi := self._opening.own_wifi:
            items.append(_item("menu_wifi", partial(self._use_own_wifi, own_wifi)))
        return items

    def _say_address(self) -> None:
        self._back(*filter(None, [self._opening.address()]))

    def _use_own_wifi(self, ask: Callable[[], None]) -> None:
        """Ask for the hotspot. The Wi-Fi speaks for itself, so the menu says nothing."""
        self._items, self._at = self._top, 0
        ask()

    def _volume(self) -> None:
        def turn(by: int) -> None:
            percent = min(max(self._context.home.volume + by, VOLUME_STEP), 100)  # never to silence
            self._context.home.set_volume(percent)
            self._say()

        steps = {"louder": VOLUME_STEP, "quieter": -VOLUME_STEP}
        self._offer(_item(key, partial(turn, by)) for key, by in steps.items())

    def _language(self) -> None:
        """Offer each language in its own words, so a family need not know English to find it."""

        def speak(code: str) -> Line:
            if code != current():
                self._context.home.set_language(code)
            return line("this_language")

        def keep() -> None:
            self._back(line("all_right"))

        before, codes = current(), self._opening.languages
        self._offer((Item(partial(speak, code), keep) for code in codes), at=codes.index(before))
        self._on_back = partial(speak, before)

    def _one_of(self, choices: dict[str, Choose], now: str, *more: Item) -> None:
        def choose(key: str) -> None:
            self._obey(choices[key])
            self._back(line("all_right"))

        keys = list(choices)
        items = [_item(key, partial(choose, key)) for key in keys]
        self._offer([*items, *more], at=keys.index(now) if now in keys else 0)

    def _game(self) -> None:
        formats = {f"game_{each}": Choose(format=each) for each in FORMATS}
        games = self._opening.games.items()
        others = [Item(title, partial(self._context.host, key)) for key, title in games]
        self._one_of(formats, f"game_{self._next.setup().rules.format}", *others)

    def _length(self) -> None:
        rules = self._next.setup().rules
        key, amounts = LENGTHS[rules.format or "match"]
        lengths = dict(zip(amounts, ("length_short", "length_medium", "length_long"), strict=True))
        choices = {words: Choose(rules={key: amount}) for amount, words in lengths.items()}
        self._one_of(choices, lengths.get(getattr(rules, key), ""))

    def _pace(self) -> None:
        paces = {"pace_brisk": Choose(pace="brisk"), "pace_gentle": Choose(pace="gentle")}
        self._one_of(paces, f"pace_{self._next.setup().pace.style}")

    def _caller(self) -> None:
        callers = {
            "caller_box": Choose(caller="box"),
            "caller_cat": Choose(caller="cat"),
            "caller_voice": Choose(caller="voice"),
        }
        self._one_of(callers, f"caller_{self._next.setup().rules.caller}")

    def _who_sits(self, done: tuple[str, ...] = ()) -> None:
        """Ask who has each seat in turn, offering the people who have none yet."""
        seats = [seat for seat in self._state.seating if seat not in done]
        if not seats:
            self._back(line("all_right"))
            return
        seat, seated = seats[0], self._next.people
        taken = [seated.get(other) for other in done]
        people = [each for each in self._context.home.family.people if each not in taken]

        def sit(person_id: str | None) -> None:
            self._obey(Sit(seat, person_id))
            self._who_sits((*done, seat))

        speech = Speech(self._next.setup(), self._context)
        items = [Item(partial(speech.person, p, seat), partial(sit, p.id)) for p in people]
        items.append(_item("menu_nobody", partial(sit, None)))
        at = people.index(seated[seat]) if seated.get(seat) in people else 0
        self._offer(items, speech.whose(seat), at=at)

    def _who_is_little(self) -> None:
        home, people, bots = self._context.home, self._next.people, self._next.table.bots
        seats = [seat for seat in self._state.seating if seat not in bots] or [CAT]

        def size(seat: str) -> Line:
            setup = self._next.setup()
            return Speech(setup, self._context).size(seat, little=seat in setup.handicaps)

        def change(seat: str) -> None:
            """Someone with no name is remembered by their nickname."""
            sitter = people.get(seat) or home.family.member(_(NICKNAMES[seat]))
            home.keep(replace(sitter, little=seat not in self._next.setup().handicaps))
            self._obey(Sit(seat, sitter.id))
            self._back(size(seat))

        def question(seat: str) -> Line:
            return joined(size(seat), line("change_that"))

        self._offer(Item(partial(question, seat), partial(change, seat)) for seat in seats)

    def _who_has_gone(self, setup: Setup) -> None:
        speech = Speech(setup, self._context)

        def drop(player: str) -> None:
            self._obey(commands.Drop(player))
            self._close_with(commands.Start())

        playing = self._state.playing.items()
        self._offer(Item(partial(speech.player, p, seat), partial(drop, p)) for seat, p in playing)
