"""A family with a mat, three buttons and the voice: pins go in, and only words come out."""

from catbox.core.cues import Called, Calling, Name, SavePage, Say, Volume
from catbox.core.family import Person
from catbox.core.interfaces import Output
from catbox.core.lines import Line, clips_of
from catbox.core.time import MS
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.virtual_speaker import VirtualSpeaker
from catbox.games.kitty.text import LINES
from tests.table import Table

CLIPS = clips_of(LINES)


class Ears(Output):
    """What the clips say, never the text that a screen would show."""

    hears = (Say, Called)

    def __init__(self):
        self.heard = ""

    def show(self, cue, now):
        words = [f"[{cue.number}]"] if isinstance(cue, Called) else cue.words
        for word in words:
            word = word.name or word.seat if isinstance(word, Name) else CLIPS.get(word, word)
            self.heard += f" {word}"


class Room:
    def __init__(self, *mice, settings=None, **opening):
        self.ears = Ears()
        outputs = [VirtualSpeaker(SoundSettings(names=False)), self.ears]
        self.table = Table(settings, outputs=outputs, simulated=False, **opening)
        self.mice, self.all_heard = mice, ""
        for mouse in mice:
            self.table.move(mouse, True)
        self.table.wait(500)

    def hear(self, *any_of):
        """Wait for one of these, and forget all up to it."""
        self.table.until(lambda: any(words in self.ears.heard for words in any_of))
        words = min((w for w in any_of if w in self.ears.heard), key=self.ears.heard.index)
        before, _, self.ears.heard = self.ears.heard.partition(words)
        self.all_heard += before + words
        return words

    def choose(self, *choices):
        for choice in choices:
            for _ in range(12):
                if choice in self.ears.heard:
                    break
                self.ears.heard = ""
                self.table.tap("pick")
            else:
                raise AssertionError(f"{choice!r} was never offered")
            self.ears.heard = ""
            self.table.tap("start")

    def race(self, **moves):
        """Just after "One" has been heard."""
        table, zero = self.table, self.table.now
        for name, ms in moves.items():
            table.move(name, name == "bowl", zero + ms * MS)
            table.move(name, name != "bowl", zero + 2500 * MS)


def test_a_whole_first_evening():
    room = Room("red", "blue", newcomer=True)
    room.hear("For a lesson, press pick, then press start.")
    room.table.tap("pick")
    room.hear("Learn how to play?")
    began = room.table.now
    room.table.tap("start")
    for lesson in ("When I say one", "On any other number", "you are frozen"):
        room.hear(lesson)
        room.hear("[1]")
        room.race(blue=500, bowl=600)
    room.hear("That was only practice.")
    room.hear("Put your mice on the mat.")
    assert (room.table.now - began) / 1e9 < 75
    assert not room.table.cues(SavePage)

    room.choose("Choose who is little?", "Cherry you are big.")
    room.hear("Cherry you are little.")
    room.choose("Choose how long?", "A short game.", "Change the volume?", "Turn it down?")
    room.table.tap("undo")
    room.choose("Start the game?")
    room.hear("Cherry you go when I say one. Everyone else, wait for the bell.")
    room.hear("[1]")
    room.race(red=500, bowl=900)
    room.hear("Cherry")
    room.hear("Cherry you are the Cat now. Whiskers your new mouse is red")

    room.table.move("green", True)
    room.hear("green you can play next time.")
    room.table.tap("pick", 100)
    room.table.wait(700)
    room.choose("Hear the scores?")
    room.hear("The scores.")
    room.hear("Cherry 120")
    room.choose("Did someone leave the table?", "Blueberry")
    room.hear("Blueberry goodbye for now!")
    room.hear("[1]")
    room.race(bowl=700)
    room.hear("The winner is Cherry")
    assert room.table.cues(Volume)[-1].percent == 70
    assert all(cue.bell_ms >= 210 for cue in room.table.cues(Calling)[4:])


def test_the_menu_sets_up_every_choice_and_the_box_remembers_them():
    room = Room("red", address=lambda: Line("", ("Go to the box",)))
    for name in ("Mum", "Dad", "Gran"):
        room.table.box.home.keep(Person(name))
    room.choose("Choose who is playing?", "Gran", "Mum")
    room.choose("Choose the game?", "against the clock", "Choose how long?", "A long game.")
    room.choose("Choose the speed?", "Slow and gentle.")
    room.choose("Choose who calls the numbers?", "The Cat picks with")
    room.choose("Hear the address for phones?")
    room.hear("Go to the box")
    assert room.table.view.names == {"cat": "Gran", "red": "Mum"}
    assert room.table.box.home.memory.choices == {
        "game.format": "timed",
        "game.minutes": 15,
        "game.caller": "cat",
        "pace.style": "gentle",
    }
    room.table.tap("bowl", 300)
    room.hear("Cat, pick a number.")


def test_what_is_refused_or_missing_is_said_aloud():
    room = Room("red", "blue")
    room.table.tap("undo")
    room.hear("There is nothing to take back.")
    room.table.tap("pick", 900)
    room.hear("There is nothing to bring back.")
    room.table.tap("start")
    room.table.move("red", False)
    room.hear("Cherry Put your mouse back.")
    room.hear("Cherry we will play on without you.")
    room.hear("[1]")


def test_a_stray_undo_is_mended_by_holding_pick_and_the_game_can_be_ended():
    room = Room("red")
    room.table.tap("start")
    room.hear("[1]")
    room.race(bowl=500)
    room.table.wait(1500)
    room.table.tap("undo")
    room.hear("We will take that back.")
    room.table.tap("pick", 900)
    room.hear("That throw counts again.")
    room.table.tap("pick")
    room.table.wait(700)
    room.choose("End the game?", "Are you sure?")
    room.hear("The game ends here. The scores. Whiskers 105 Cherry 90 The winner is Whiskers")
    assert room.table.cues(SavePage)[-1].outcome.over


def test_the_menu_offers_a_game_alone_other_games_and_the_boxs_own_wifi(monkeypatch):
    asked = []
    games = {"copycat": lambda: Line("", ("Copycat",))}
    room = Room("red", games=games, own_wifi=lambda: asked.append("wifi"))
    monkeypatch.setattr(room.table.box, "host", asked.append)
    room.choose("Choose the game?", "clockwork")
    assert room.table.view.rules.format == "solo"
    room.choose("Choose the game?", "Copycat")
    room.table.tap("undo")
    room.choose(
        "own Wi-Fi",
    )
    assert asked == ["copycat", "wifi"]
