"""Forgetting, backing up and restoring, with a real box running."""

import re
import socket

import pytest

from catbox.app.backup_routes import LARGEST
from catbox.core.family import Add
from catbox.journal.database import recall
from catbox.journal.items import JournalItems
from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, holding
from tests.web.served import QUICK, Served, eventually

NAMES = {"cat": "Bartholomew", "red": "Wilhelmina", "blue": "Gran"}
RACE = [{"red": 200, "blue": 300, "bowl": 400}]


@pytest.fixture
def start(tmp_path):
    boxes = []

    def started(name, settings=QUICK, games=0):
        if games:
            with OpenJournal(tmp_path / name / "data") as journal:
                journal.change(*map(Add, NAMES.values()))
                for game in range(games):
                    journal.write(*keeps(str(game), RACE, names=NAMES, start_points=10))
                journal.folder.back_up()
        boxes.append(Served(tmp_path / name, settings, blips=False))
        return boxes[-1]

    yield started
    for box in boxes:
        box.kill()


def test_forgetting_from_the_phone_and_the_terminal_leaves_no_byte(start):
    box = start("box", QUICK + "[players]\nred = 'Wilhelmina'\ncat = 'Bartholomew'\n", games=3)
    box.command("setup", names=NAMES)
    for who in recall(box.data).family.people:
        JournalItems(box.data).put(f"voice/name/{who.id}", f"{who.name}'s voice".encode(), who.id)
    status, reply = box.post("family", {"do": "forget", "name": "Wilhelmina"})
    assert (status, reply, holding(box.data, "Wilhelmina")) == (200, {}, [])
    assert "Forgot Bartholomew" in catbox("forget", "Bartholomew", "--yes", data=box.data)
    assert holding(box.data, "Bartholomew") == []
    told = str(
        [
            box.get(path)
            for path in ("history", "history/1", "records", "export/json", "family", "scene")
        ]
    )
    assert [name for name in NAMES.values() if name in told] == ["Gran"]
    assert holding(box.data, "Gran's voice")
    box.restart()
    assert holding(box.data.parent, "Wilhelmina") == holding(box.data.parent, "Bartholomew") == []
    assert box.view["names"] == {"blue": "Gran"}


def test_a_backup_from_the_page_brings_a_new_box_back_to_the_old_one(start):
    old = start("old", QUICK + "[game]\nescape_points = 7\n[players]\nred = 'Gran'\n", games=12)
    old.post("family", {"do": "change", "name": "Gran", "little": True})
    old.post("language", {"language": "de"})
    old.command("setup", names={"cat": "Wilhelmina", "blue": "Gran"})
    status, backup, headers = old.ask("GET", "/api/v1/backup")
    assert (status, headers["Content-Disposition"][:10]) == (200, "attachment")

    new = start("new")
    logged = len(new.log)
    status, held, _ = new.ask("POST", "/api/v1/restore", backup)
    assert (status, held) == (200, {"games": 12, "people": 3, "recordings": 0, "settings": True})
    new.port = int(eventually(lambda: re.search(r"127\.0\.0\.1:(\d+)", new.log[logged:]))[1])
    eventually(lambda: new.ask("GET", "/api/v1/scene")[0] == 200)
    for path in ("family", "records", "export/json"):
        assert new.get(path) == old.get(path)
    for field in ("names", "rules", "prompt"):
        assert new.view[field] == old.view[field]
    assert not list(new.data.glob(".catbox*")) + list(old.data.glob(".catbox*"))


def test_a_restore_that_is_refused_changes_nothing(start):
    box = start("box", games=1)
    before, backup = box.get("export/json"), box.ask("GET", "/api/v1/backup")[1]
    for key in (None, box.watching_key()):
        assert box.ask("GET", "/api/v1/backup", network=True, key=key)[0] == 401
        assert box.ask("POST", "/api/v1/restore", b"x", network=True, key=key)[0] == 401
    for bad in (b"", b"a photograph", backup[: len(backup) // 2]):
        status, reply, _ = box.ask("POST", "/api/v1/restore", bad)
        assert (status, "Nothing was changed" in reply["error"]) == (409, True)
    with socket.create_connection(("127.0.0.1", box.port)) as line:
        head = f"POST /api/v1/restore HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {LARGEST + 1}"
        line.sendall(f"{head}\r\n\r\n".encode())
        assert b" 413 " in line.recv(99)
    assert box.get("export/json") == before
    assert not list(box.data.glob("*restoring*")) + list(box.data.glob(".catbox*"))
