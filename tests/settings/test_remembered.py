"""The memory against the settings file: whichever changed last wins."""

import tomllib

from msgspec import json
from msgspec.structs import replace

from catbox.core.family import Change, Person, Remove, Rename
from catbox.core.memory import Memory
from catbox.settings.reading import settings_from
from catbox.settings.remembered import after_edits, with_choices, without_people
from catbox.settings.template import template


class Evenings:
    """A memory that meets the file at each start."""

    def __init__(self, text=""):
        self.memory = Memory()
        self.start(text)

    def start(self, text):
        table = tomllib.loads(text)
        self.file = settings_from(table)
        stored = json.decode(json.encode(self.memory), type=Memory)
        self.memory = after_edits(stored, self.file, table)
        return self.settings

    @property
    def settings(self):
        return with_choices(without_people(self.file), self.memory.choices)

    @property
    def people(self):
        return list(self.memory.family.people)

    def choose(self, **choices):
        keyed = {key.replace("__", "."): value for key, value in choices.items()}
        self.memory = replace(self.memory, choices=self.memory.choices | keyed)

    def change(self, change):
        self.memory = self.memory.after(change)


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
    box.choose(players={"red": "Tom"})
    assert box.start(template()).players == {"red": "Tom"}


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
TOM = Person("Tom", little=True, learns=False, lag_ms=400, bonus=5, head_start_ms=150, hints=True)


def test_what_the_file_says_of_a_person_goes_with_them_and_leaves_the_seat():
    box = Evenings(FAMILY)
    assert box.people == [Person("Mum"), TOM, Person("Gran", head_start_ms=120)]
    assert (box.settings.kitty.head_starts, box.settings.kitty.handicaps) == ({"blue": 40}, {})


def test_a_change_to_a_person_lasts_until_that_line_is_edited():
    box = Evenings(FAMILY)
    box.change(Change("Tom", head_start_ms=90, bonus=7))
    box.start(FAMILY)
    assert box.people[1] == replace(TOM, head_start_ms=90, bonus=7)
    box.start(FAMILY.replace("150", "200").replace(", Gran = 120", ""))
    assert box.people[1:] == [replace(TOM, head_start_ms=200, bonus=7), Person("Gran")]


def test_an_unedited_file_does_not_bring_back_an_old_name():
    box = Evenings(FAMILY)
    for change in (Rename("Tom", "Thomas"), Remove("Gran"), Remove("Mum")):
        box.change(change)
    assert box.start(FAMILY).players == {"red": "Thomas"}
    assert box.people == [replace(TOM, name="Thomas")]
    assert not any(name in json.encode(box.memory) for name in (b"Mum", b"Gran", b"Tom"))
