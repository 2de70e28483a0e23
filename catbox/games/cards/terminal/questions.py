"""What the terminal asks in a card game, and what the typed answers mean."""

import re
from typing import NamedTuple, get_args

from msgspec import convert

from catbox.core.errors import Refusal, quoted
from catbox.games.cards.play.commands import Command, Hand
from catbox.games.cards.play.view import Mine, View
from catbox.games.cards.rules.deck import title
from catbox.games.cards.rules.moves import Done, Keep, Knock, Take
from catbox.games.cards.rules.settings import Colour


class Question(NamedTuple):
    text: str
    keys: dict[str, str]  # a pattern for the answer, whose groups are fields, and its command
    player: Colour | None = None


_SLOT = "(?P<slot>[1-4])"
_COLOUR = "|".join(f"{colour}|{colour[0]}" for colour in get_args(Colour))
_CARDS = r"(?P<cards>\d(?:[ ,+]*\d){3})"
_MEND = rf"m ?(?P<round>[1-9]\d{{0,2}}) ?(?P<colour>{_COLOUR}) ?{_CARDS}"
_POWERS = {
    f"p ?{_SLOT}": "peek",
    f"s ?{_SLOT} ?(?P<other>{_COLOUR}) ?(?P<other_slot>[1-4])": "swap",
}


def question(view: View, mine: Mine) -> Question | None:
    """`mine` is that of the first player who is awaited."""
    undo = {"u": "undo", _MEND: "hand"} if view.rules.real_cards else {}
    or_undo = ", or u to undo the last hand" if undo else ""
    if undo and view.sheet:
        or_undo += f". To mend a hand of round 1: m 1 {view.players[0].id} 3 0 7 2"
    if view.phase == "offer":
        return Question("Carry on with the unfinished match? y or n", {"y?": "start", "n": "leave"})
    if view.phase == "between":
        return Question(f"Press Enter for the next round{or_undo}", {"": "start", **undo})
    if view.phase == "over" and undo:
        return Question(f"Press Enter to finish{or_undo}", {"": "leave", **undo})
    if not view.awaited:
        return None
    player = view.awaited[0]
    name = next(each.name for each in view.players if each.id == player)
    if view.sum:
        keys = {r"(?P<total>\d\d?)": "answer", "": "start"}
        return Question(f"{name}, how many? (Enter lets the box add up)", keys, player)
    if view.phase == "enter":
        keys = {_CARDS: "hand", **undo}
        return Question(f"Type the four numbers of {name}, such as 3 0 7 2{or_undo}", keys, player)
    if mine.looking:
        return Question(f"{name}, remember them, then press Enter", {"": "hide"}, player)
    if view.phase == "look":
        return Question(f"{name}, press Enter to look. No peeping, others!", {"": "look"}, player)
    text, keys = _turn(view, mine)
    extras = ", l to look" * mine.may_look + ", h for a hint" * bool(mine.hint)
    return Question(
        f"{name}: {text}{extras}", {**keys, **_POWERS, "k": "knock", "l": "look"}, player
    )


def _turn(view: View, mine: Mine) -> tuple[str, dict[str, str]]:
    if mine.drawn is not None:
        ways = {
            "peek": ["p 2 to peek at card 2"],
            "swap": [f"s 2 {_rival(view)} 4 to swap your 2 with their 4"],
            "draw2": ["d to use it"],
        }.get(str(mine.drawn), [])
        if Keep(0) in mine.moves:
            ways += [
                "1-4 to keep it there",
                "x to throw it away" + " and draw again" * (mine.chance == 1),
            ]
        text = f"you drew the {title(mine.drawn)}. " + ", ".join(ways)
        return text, {_SLOT: "keep", "x": "discard", "d": "draw"}
    if Done() in mine.moves:
        return "Enter to finish" + ", k to knock" * (Knock() in mine.moves), {"": "done"}
    take = ", 1-4 to take the discard there" * (Take(0) in mine.moves)
    return f"Enter to draw{take}", {"d?": "draw", _SLOT: "take"}


def _rival(view: View) -> Colour:
    return next(each.id for each in view.players if each.id != view.awaited[0] and not each.out)


def command_for(asked: Question, typed: str) -> Command:
    typed = " ".join(typed[:80].lower().split())
    for pattern, verb in asked.keys.items():
        if found := re.fullmatch(pattern, typed, re.ASCII):
            fields = {name: _field(name, text) for name, text in found.groupdict().items()}
            whose = {"colour": asked.player} if verb == "hand" else {}
            command: Command = convert({"do": verb, **whose, **fields}, Command)
            return command
    raise Refusal(f"{quoted(typed)} is not one of the choices. To stop, type q.")


def changes_nothing(command: Command, view: View) -> bool:
    """A hand that is mended to what it was already brings no new scene, and so no new question."""
    if not (isinstance(command, Hand) and command.round and view.spread):
        return False
    if command.round <= len(view.sheet):
        return view.sheet[command.round - 1].hands.get(command.colour) == command.cards
    entered = view.spread.hands.get(command.colour)
    return command.round == view.round and entered == list(command.cards)


def _field(name: str, text: str) -> object:
    if name == "cards":
        return [int(digit) for digit in text if digit.isdigit()]
    if name in ("other", "colour"):
        return next(colour for colour in get_args(Colour) if colour.startswith(text))
    return int(text) if name in ("total", "round") else int(text) - 1
