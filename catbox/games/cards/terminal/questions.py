"""What the terminal asks in a card game, and what the typed answers mean.

The keys are the same in every language, so they fill gaps, where no translation can change them.
"""

import re
from typing import NamedTuple
from unicodedata import normalize

from msgspec import convert

from catbox.core.errors import Refusal, quoted
from catbox.core.language import N_, _, series
from catbox.core.lines import colour_name
from catbox.games.cards.play.commands import Command, Hand
from catbox.games.cards.play.view import Mine, View
from catbox.games.cards.rules.deck import title
from catbox.games.cards.rules.moves import Done, Keep, Knock, Take
from catbox.games.cards.rules.settings import COLOURS, Colour


class Question(NamedTuple):
    text: str
    keys: dict[str, str]  # a pattern for the answer, whose groups are fields, and its command
    player: Colour | None = None


_SLOT = "(?P<slot>[1-4])"
_COLOUR = r"[^\d ][^\d]*"
_CARDS = r"(?P<cards>\d(?:[ ,+]*\d){3})"
_MEND = rf"m ?(?P<round>[1-9]\d{{0,2}}) ?(?P<colour>{_COLOUR}) ?{_CARDS}"
_POWERS = {
    f"p ?{_SLOT}": "peek",
    f"s ?{_SLOT} ?(?P<other>{_COLOUR}) ?(?P<other_slot>[1-4])": "swap",
}


def question(view: View, mine: Mine) -> Question | None:
    """What to ask now, if anything. `mine` is that of the first player who is awaited."""
    undo = {"u": "undo", _MEND: "hand"} if view.rules.real_cards else {}
    if view.phase == "offer":
        text = _("Carry on with the unfinished match? {yes} or {no}", yes="y", no="n")
        return Question(text, {"y?": "start", "n": "leave"})
    if view.phase == "between":
        text = _or_undo(_("Press Enter for the next round."), view)
        return Question(text, {"": "start", **undo})
    if view.phase == "over" and undo:
        return Question(_or_undo(_("Press Enter to finish."), view), {"": "leave", **undo})
    if not view.awaited:
        return None
    player = view.awaited[0]
    name = next(each.name for each in view.players if each.id == player)
    if view.sum:
        text = _("{name}, how many? (Enter lets the box add up)", name=name)
        return Question(text, {r"(?P<total>\d\d?)": "answer", "": "start"}, player)
    if view.phase == "enter":
        text = _("Type the four numbers of {name}, such as 3 0 7 2.", name=name)
        return Question(_or_undo(text, view), {_CARDS: "hand", **undo}, player)
    if mine.looking:
        text = _("{name}, remember them, then press Enter", name=name)
        return Question(text, {"": "hide"}, player)
    if view.phase == "look":
        text = _("{name}, press Enter to look. No peeping, others!", name=name)
        return Question(text, {"": "look"}, player)
    ways, keys = _turn(view, mine)
    ways += [_("{key} to look", key="l")] * mine.may_look
    ways += [_("{key} for a hint", key="h")] * bool(mine.hint)
    text = _("{name}: {advice}", name=name, advice=series(ways))
    if mine.drawn is not None:
        drawn = {"name": name, "card": title(mine.drawn), "choices": series(ways)}
        text = _("{name}: you drew the {card}. {choices}", **drawn)
    return Question(text, {**keys, **_POWERS, "k": "knock", "l": "look"}, player)


def _or_undo(text: str, view: View) -> str:
    if view.rules.real_cards:
        text += " " + _("Or type {key} to undo the last hand.", key="u")
    if view.rules.real_cards and view.sheet:
        example = f"m 1 {colour_name(view.players[0].id)} 3 0 7 2"
        text += " " + _("To mend a hand of round 1: {example}", example=example)
    return text


def _turn(view: View, mine: Mine) -> tuple[list[str], dict[str, str]]:
    """The choices to list, and their keys."""
    if mine.drawn is not None:
        swap = f"s 2 {colour_name(_rival(view))} 4"
        ways = {
            "peek": [_("{keys} to peek at card 2", keys="p 2")],
            "swap": [_("{keys} to swap your 2 with their 4", keys=swap)],
            "draw2": [_("{key} to use it", key="d")],
        }.get(str(mine.drawn), [])
        if Keep(0) in mine.moves:
            ways += [
                _("1-4 to keep it there"),
                _("{key} to throw it away and draw again", key="x")
                if mine.chance == 1
                else _("{key} to throw it away", key="x"),
            ]
        return ways, {_SLOT: "keep", "x": "discard", "d": "draw"}
    if Done() in mine.moves:
        knock = [_("{key} to knock", key="k")] * (Knock() in mine.moves)
        return [_("Enter to finish"), *knock], {"": "done"}
    take = [_("1-4 to take the discard there")] * (Take(0) in mine.moves)
    return [_("Enter to draw"), *take], {"d?": "draw", _SLOT: "take"}


def _rival(view: View) -> Colour:
    return next(each.id for each in view.players if each.id != view.awaited[0] and not each.out)


def plain(typed: str) -> str:
    """An answer as it is matched. A Chinese keyboard may send full-width letters and digits."""
    return " ".join(normalize("NFKC", typed[:80]).casefold().split())


def command_for(asked: Question, typed: str) -> Command:
    typed = plain(typed)
    for pattern, verb in asked.keys.items():
        if found := re.fullmatch(pattern, typed, re.ASCII):
            fields = {name: _field(name, text) for name, text in found.groupdict().items()}
            whose = {"colour": asked.player} if verb == "hand" else {}
            command: Command = convert({"do": verb, **whose, **fields}, Command)
            return command
    raise _no_choice(typed)


def _no_choice(typed: str) -> Refusal:
    return Refusal(
        N_("{typed} is not one of the choices. To stop, type {key}."), typed=quoted(typed), key="q"
    )


def changes_nothing(command: Command, view: View) -> bool:
    """Whether it mends a hand to what it was already, which would bring no new question."""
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
        return _colour(text.strip())
    return int(text) if name in ("total", "round") else int(text) - 1


def _colour(typed: str) -> Colour:
    """The one colour whose name begins so, in the box's language or else in English."""
    ours = [colour for colour in COLOURS if plain(colour_name(colour)).startswith(typed)]
    found = ours or [colour for colour in COLOURS if colour.startswith(typed)]
    if len(found) != 1:
        raise _no_choice(typed)
    return found[0]
