"""What goes into the system's log, which `forget` cannot reach."""

import os
import subprocess
import sys

NAMES = ["Quillon", "Zephyrine", "Xanthippe"]
SETTINGS = """
[players]
cat = "Quillon"
red = "Zephyrine"
yellow = "Xanthippe"
"""


BUGS = """
import asyncio, threading
from catbox.app import assembly
from catbox.core.cues import Notice

def bug(*_):
    name = "Quil" + "lon"
    try:
        {}[name]
    except KeyError as error:
        raise ValueError(name) from error

async def in_a_task():
    bug()

async def unawaited():
    asyncio.ensure_future(in_a_task())
    await asyncio.sleep(0)

def run(rig, play=assembly.run):
    (thread := threading.Thread(target=bug)).start()
    thread.join()
    asyncio.run(unawaited())
    rig.box.call(bug)
    rig.box.tell(Notice(f"{rig.settings.players['red']} is not seated."))
    play(rig)
    bug()

assembly.run = run
"""


def logged(folder, *, by_systemd, text=SETTINGS):
    (settings := folder / "catbox.toml").write_text(text)
    with (path := folder / "log").open("w") as log:
        stream = os.fstat(log.fileno())
        kept = {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino + (not by_systemd)}"}
        flags = ["--fast", "--seed", "1", "--verbose", "--config", settings]
        script = f"{BUGS}\nfrom catbox.app.cli.main import main; main()"
        command = [sys.executable, "-c", script, "play", *flags]
        subprocess.run(command, stdout=log, stderr=log, env=os.environ | kept, check=False)
    return path.read_text()


def test_neither_a_game_nor_a_bug_leaves_a_name_in_the_systems_log(tmp_path):
    assert logged(tmp_path, by_systemd=False).count("ValueError: Quillon") == 4
    log = logged(tmp_path, by_systemd=True)
    assert [name for name in NAMES if name in log] == []
    assert (log.count("in bug\n"), log.count("ValueError\n"), log.count("KeyError\n")) == (8, 4, 4)
    assert "... is not seated." in log


def test_a_wrong_settings_file_is_not_quoted_there(tmp_path):
    log = logged(tmp_path, by_systemd=True, text=SETTINGS + "blue = Quillon")
    assert ("line 6 is wrong" in log, "Quillon" in log) == (True, False)
