"""A stand-in game for testing the store, which knows no game's rules."""

import re
from types import SimpleNamespace

from click.testing import CliRunner
from msgspec import Struct, json
from msgspec.structs import replace

from catbox.app.cli.main import main
from catbox.core.cues import Forgotten, Remember, SavePage
from catbox.core.family import Forget
from catbox.core.receipt import Receipt
from catbox.core.saved import Heading, Outcome
from catbox.games.kitty.archive import ARCHIVE
from catbox.journal import store
from catbox.journal.database import reading, recall
from catbox.journal.folder import Folder
from catbox.journal.history import summarise
from catbox.journal.writer import Writer

CHRISTMAS = 1_798_200_000


class Note(Struct):
    text: str


def heading(game_id, players=None, bots=(), game="notes"):
    return Heading(game_id, game, players or {"red": "Mum", "blue": "Gran"}, tuple(bots), {})


def note(game_id, number, size=50):
    return Note(f"{game_id}/{number} ".ljust(size, "m"))


def keep(heading, number, size=50, wake=lambda: None, **outcome):
    scores = dict.fromkeys(heading.players, number)
    page = note(heading.id, number, size)
    return SavePage(heading, number, page, Outcome(scores, **outcome), Receipt(0, wake))


class OpenJournal:
    """An open folder and its writer, with the notices that it gave."""

    def __init__(self, data, wall_clock=lambda: CHRISTMAS):
        self.folder = Folder(data)
        self.writer = Writer(self.folder, wall_clock)
        self.notices = []
        self.writer.open(lambda cue: self.notices.append(cue.text))
        self.writer.tick(0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.writer.close()
        self.folder.close()

    def write(self, *keeps):
        for cue in keeps:
            self.writer.note(cue)
        self.due = self.writer.tick(1)
        return [cue.receipt.at is not None for cue in keeps]

    def change(self, *changes):
        """As a box does when a page changes the family."""
        for change in changes:
            before = recall(self.folder.path)
            cues = [Remember(replace(before, family=before.family.after(change)), Receipt(0))]
            if isinstance(change, Forget):
                people = map(before.family.by_id, change.ids(before.family))
                cues.append(Forgotten(tuple(people), Receipt(0)))
            assert all(self.write(*cues))

    def play(self, heading, pages=3, size=50, winner="red"):
        """A whole game, or an unfinished one if there is no winner."""
        ending = {"over": True, "winners": (winner,)} if winner else {}
        keeps = [keep(heading, number, size) for number in range(pages - 1)]
        assert all(self.write(*keeps, keep(heading, pages - 1, size, **ending)))


def stored(data):
    """Every game's pages, by id."""
    with reading(data) as db:
        return {
            game.heading.id: [json.decode(p, type=Note) for p in store.saved(db, game).pages]
            for game in store.games(db, newest_first=False)
        }


def result(data, number):
    """A game of Kitty Cat as it is exported. None is the latest."""
    with reading(data) as db:
        game = store.find(db, number, "kitty")
        return SimpleNamespace(summary=summarise(game), **ARCHIVE.details(store.saved(db, game)))


def holding(data, name):
    """The files and folders under `data` that have the name in them, or in their own names."""
    wanted = name.lower().encode()
    ids = re.compile(rb"[0-9a-f]{16}")  # which are random, and may spell "dad"
    return [
        str(path.relative_to(data))
        for path in data.rglob("*")
        if wanted in path.name.lower().encode()
        or (path.is_file() and wanted in ids.sub(b"-", path.read_bytes()).lower())
    ]


def catbox(*words, data=None, code=0, typed=None):
    words = [*map(str, words), *(["--data", str(data)] if data else [])]
    result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output
