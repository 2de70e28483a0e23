"""Whatever is asked of the table, at any moment, it is obeyed whole or refused whole."""

from random import Random

import pytest

from catbox.core.cues import SavePage
from catbox.core.errors import Refusal
from catbox.core.family import Add, Change, FamilyChange, Forget, Person, Remove, Rename
from catbox.core.inputs import COLOURS, SEATS
from catbox.games.kitty.rules import commands as c
from tests.app.evening import evening

__all__ = ["evening"]

NAMES = ("Mum", "Tom", "tom", "Red", "Cherry", "Cat", "")


def anything(luck, home):
    def some(things):
        return tuple(luck.sample(things, luck.randrange(4)))

    def maybe(value):
        return luck.choice([None, value])

    name, other, yes = luck.choice(NAMES), luck.choice(NAMES), luck.random() < 0.7
    names = {seat: luck.choice(NAMES) for seat in some(SEATS)}
    rules = {"format": luck.choice(["match", "classic", "solo"]), "throws_each": 1}
    guests = [each.id for each in home.family.having("guest")]
    return luck.choice(
        [
            c.Play(maybe(some(COLOURS)), maybe(names), dict.fromkeys(some(SEATS), "four"), rules),
            c.Play(("red",), names, {"cat": "adult"}, rules, lesson=not yes, replace=True),
            c.Play((), None, dict.fromkeys(("cat", "red"), "adult"), rules, replace=True),
            c.SetUp(names=maybe(names), bots=maybe(some(SEATS)), guests=not yes, replace=yes),
            c.Heat(dict(zip(SEATS, guests, strict=False)), 1, bots=yes),
            c.Sit(luck.choice(SEATS), name),
            c.Choose(rules=rules),
            *(c.Start(), c.Leave(), c.End(), c.Undo(), c.Lesson(), c.Answer(yes)),
            *(Add(name), Change(name, little=yes), Rename(name, other), Remove(name), Forget(name)),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_change_at_any_moment_leaves_a_table_that_can_be_played(evening, seed):
    luck, pages = Random(seed), 0
    for _restart in range(3):
        with evening() as box:
            box.home.keep(*(Person(name, status="guest") for name in ("Tom", "Ada")))
            for _ in range(60):
                command, before = anything(luck, box.home), box.home.memory
                asks = box.box.change_family if isinstance(command, FamilyChange) else box.box.obey
                reply = asks(command)
                box.box.run(reply.done)
                if isinstance(reply.exception(), Refusal):
                    assert box.home.memory == before, command
                box.move(luck.choice(COLOURS), luck.random() < 0.7)
                if luck.random() < 0.2:
                    box.box.press(luck.choice(["pick", "start", "undo"]))
                box.wait(luck.choice([1, 500, 15_000]))
                called = [player.name.casefold() for player in box.view.players]
                assert len(set(called)) == len(called), (command, called)
                assert all(box.home.family.by_id(each) for each in box.view.people.values())
            pages += len(box.cues(SavePage))
    assert pages
