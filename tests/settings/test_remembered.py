"""The memory against the settings file: whichever changed last wins."""

import tomllib

import pytest
from msgspec import json
from msgspec.structs import replace

from catbox.core.family import Change, Forget, Person, Remove, Rename
from catbox.core.memory import Memory
from catbox.games.kitty.rules.settings import Handicap
from catbox.settings.reading import settings_from
from catbox.settings.remembered import after_edits, in_force
from catbox.settings.template import template


class Evenings:
    """A memory that meets the file at each start."""

    def __init__(self, text=""):
        self.memory = Memory()
        self.start(text)

    def start(self, text):
        table = None if text is None else tomllib.loads(text)
        self.file = settings_from(table or {})
        stored = json.decode(json.encode(self.memory), type=Memory)
        self.memory = after_edits(stored, self.file, table)
        return self.settings

    @property
    def settings(self):
        return in_force(self.file, self.memory)

    @property
    def people(self):
        return [replace(each, id="") for each in self.memory.family.people]

    def choose(self, **choices):
        keyed = {key.replace("__", "."): value for key, value in choices.items()}
        self.memory = replace(self.memory, choices=self.memory.choices | keyed)

    def change(self, change):
        self.memory = replace(self.memory, family=self.memory.family.after(change))


def test_a_choice_outranks_the_file_until_that_key_is_edited():
    box = Evenings("sound.volume = 50\ngame.minutes = 5")
    box.choose(sound__volume=30, game__minutes=20)
    assert box.start("sound.volume = 50  # a comment\ngame.minutes = 5").sound.volume == 30
    edited = box.start("sound.volume = 60\ngame.minutes = 5")
    assert (edited.sound.volume, edited.game.minutes) == (60, 20)
    assert box.start("sound.volume = 50").sound.volume == 50


def test_writing_the_default_is_an_edit_and_so_is_taking_a_line_out():
    box = Evenings("game.minutes = 5")
    box.choose(sound__volume=30, game__minutes=20)
    edited = box.start("sound.volume = 80")
    assert (edited.sound.volume, edited.game.minutes) == (80, 10)


def test_the_file_that_init_writes_is_no_edit():
    box = Evenings()
    box.choose(language="de")
    assert box.start(template()).language == "de"


def test_a_choice_of_none_is_the_default():
    box = Evenings("game.format = 'timed'")
    box.choose(game__format=None)
    assert box.settings.game.format is None


def test_choices_that_no_longer_make_sense_do_not_stop_the_box():
    box = Evenings()
    box.choose(game__window_ms=500, pace__gone=1, sound__volume=30)
    settings = box.start("game.min_reaction_ms = 900")
    assert (settings.game.window_ms, settings.sound.volume) == (3000, 30)


FAMILY = """
players = {cat = "Mum", red = "Tom"}
head_starts = {red = 150, blue = 40, Gran = 120}
handicaps.tom = {lag_ms = 400, bonus = 5}
cards.seats.red.hints = true
"""
MUM, GRAN = Person("Mum", ""), Person("Gran", "", little=True)
TOM = Person("Tom", "", little=True, learns=False, lag_ms=400, bonus=5, hints=True)


def test_what_the_file_says_of_a_person_goes_with_them_and_leaves_the_seat():
    box = Evenings(FAMILY)
    assert box.people == [MUM, TOM, GRAN]
    assert box.settings.handicaps == {"blue": Handicap(300, 10)}


def test_a_change_to_a_person_lasts_until_that_line_is_edited():
    box = Evenings(FAMILY)
    box.change(Change("Tom", lag_ms=90, bonus=7))
    box.change(Change("Gran", little=False))
    box.start(FAMILY)
    assert box.people[1:] == [replace(TOM, lag_ms=90, bonus=7), replace(GRAN, little=False)]
    box.start(FAMILY.replace("400", "200"))
    assert box.people[1] == replace(TOM, lag_ms=200, bonus=7)


def test_a_head_start_makes_someone_little_for_good_and_none_can_stop_the_box():
    box = Evenings(f"head_starts = {{Gran = 120, Al = 0, {'x' * 30} = 5}}")
    box.start("")
    assert box.people == [GRAN, Person("Al", "")]


def test_an_unedited_file_does_not_bring_back_an_old_name():
    box = Evenings(FAMILY)
    for change in (Rename("Tom", "Thomas"), Forget("Gran"), Remove("Mum")):
        box.change(change)
    assert box.start(FAMILY).players == {"red": "Thomas"}
    assert box.people == [replace(TOM, name="Thomas")]
    assert not any(name in json.encode(box.memory) for name in (b"Gran", b"Tom"))


@pytest.mark.parametrize(
    ("restored", "text"), [(False, None), (True, None), (True, ""), (True, "players.cat = 'Al'")]
)
def test_neither_a_missing_file_nor_another_after_a_restore_erases_anything(restored, text):
    box = Evenings("language = 'fr'" + FAMILY)
    box.choose(language="de")
    box.memory = replace(box.memory, restored=restored)
    for _ in range(2):
        settings = box.start(text)
        assert (settings.language, settings.players) == ("de", {"cat": "Mum", "red": "Tom"})
        assert box.people == [MUM, TOM, GRAN]
    assert box.start("language = 'es'").language == "es"
