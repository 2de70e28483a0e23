"""A full or read-only disk gives one warning, and saving catches up when it mends."""

import shutil
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from catbox.app.control_socket import ControlSocket, Request, send
from catbox.core.family import Add
from catbox.journal import writer
from tests.journal.kit import OpenJournal, heading, keep, note, stored

GAME = heading("a")


def mount(options, disk):
    subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def fills_during_a_game(disk):
    with OpenJournal(disk) as journal:
        journal.write(keep(GAME, 0))
        fill(disk)
        for number in (1, 2, 3):
            cue = keep(GAME, number)
            assert journal.write(cue) == [False]
            assert cue.receipt.failed
        [warning] = journal.notices
        assert "disk is full. Play goes on." in warning
        assert len(stored(disk)["a"]) == 1
        (disk / "filler").unlink()
        assert journal.writer.tick(journal.due) is None
        assert journal.notices[1:] == ["Games are being saved again."]
    assert stored(disk) == {"a": [note("a", number) for number in range(4)]}


def carries_on(disk, spoil, mend):
    """From a clean stop, and from a power cut that left pages in the log."""
    with OpenJournal(disk / "clean") as journal:
        journal.play(GAME, winner=None)
        shutil.copytree(disk / "clean", disk / "cut", ignore=shutil.ignore_patterns("*-shm"))
    spoil()
    with (
        OpenJournal(disk / "clean") as clean,
        OpenJournal(disk / "cut") as cut,
        OpenJournal(disk / "new") as new,
    ):
        for journal in (clean, cut):
            assert len(journal.writer.unfinished("notes", bots=False).pages) == 3
            assert journal.write(keep(GAME, 3)) == journal.write(keep(GAME, 4)) == [False]
        assert new.writer.unfinished("notes", bots=False) is None
        assert new.write(*(keep(GAME, number) for number in range(5))) == [False] * 5
        assert [len(journal.notices) for journal in (clean, cut, new)] == [1, 1, 1]
        print(clean.notices, cut.notices, new.notices)
        mend()
        for journal in (clean, cut, new):
            assert journal.write(keep(GAME, 5)) == [True]
            assert stored(journal.folder.path) == {"a": [note("a", number) for number in range(6)]}
    assert not list(disk.glob("*/*damaged*"))


def is_full_at_the_start(disk):
    carries_on(disk, lambda: fill(disk), (disk / "filler").unlink)


def is_read_only_at_the_start(disk):
    carries_on(disk, lambda: mount("remount,ro", disk), lambda: mount("remount,rw", disk))


def recovers_and_then_takes_commands(disk):
    with OpenJournal(disk / "old") as journal:
        journal.play(GAME)
    mount("remount,ro", disk)
    for data in (disk / "old", disk / "new"):
        with OpenJournal(data) as journal:
            obeyed = Future()
            obeyed.set_result(True)
            box = SimpleNamespace(scene=None, change_family=lambda _, done=obeyed: done)
            control = ControlSocket(journal.folder, box, lambda: True)
            due = control.tick(0)
            mount("remount,rw", disk)
            assert control.tick(due) is None
            assert send(data, Request(Add("Gran"))).result == "saved"
            control.close()
            assert control.name not in [thread.name for thread in threading.enumerate()]
        mount("remount,ro", disk)


def is_full_and_damaged(disk):
    with OpenJournal(disk) as journal:
        journal.play(heading("old"), pages=1)
        journal.folder.back_up()
    with (disk / "catbox.db").open("r+b") as file:
        file.write(bytes(100))
    fill(disk)
    with OpenJournal(disk) as journal:
        assert journal.write(keep(GAME, 0)) == [False]
        (disk / "filler").unlink()
        assert journal.write(keep(GAME, 1)) == [True]
    assert stored(disk) == {"old": [note("old", 0)], "a": [note("a", 0), note("a", 1)]}


@pytest.mark.parametrize(
    "story",
    [
        fills_during_a_game,
        is_full_at_the_start,
        is_read_only_at_the_start,
        recovers_and_then_takes_commands,
        is_full_and_damaged,
    ],
)
def test_a_real_disk_that(story, tmp_path):
    """Each story runs in a process with a small file system of its own."""
    alone = ["unshare", "--map-root-user", "--mount"]
    trial = [*alone, "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("this machine does not let a test mount a file system of its own")
    run = [*alone, sys.executable, "-m", "tests.journal.test_bad_disk", story.__name__, tmp_path]
    done = subprocess.run(run, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_backlog_is_bounded_and_leaves_no_gap(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MOST_WAITING", 150)
    (tmp_path / "stick").write_text("a file where a folder should be")
    with OpenJournal(tmp_path / "stick/games") as journal:
        assert journal.write(*(keep(GAME, number) for number in range(10))) == [False] * 10
        assert len(journal.notices) == 1
        (tmp_path / "stick").unlink()
        journal.writer.tick(journal.due)
        assert journal.write(keep(GAME, 10), keep(heading("b"), 0)) == [False, True]
    assert stored(tmp_path / "stick/games") == {
        "a": [note("a", number) for number in range(3)],
        "b": [note("b", 0)],
    }


if __name__ == "__main__":
    mount("size=2m", sys.argv[2])
    globals()[sys.argv[1]](Path(sys.argv[2]))
