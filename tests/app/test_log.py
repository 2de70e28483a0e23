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


def logged(folder, *, by_systemd):
    (settings := folder / "catbox.toml").write_text(SETTINGS)
    with (path := folder / "log").open("w") as log:
        stream = os.fstat(log.fileno())
        kept = {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino + (not by_systemd)}"}
        flags = ["--fast", "--seed", "1", "--verbose", "--config", settings]
        command = [sys.executable, "-m", "catbox", "play", *flags]
        subprocess.run(command, stdout=log, stderr=log, env=os.environ | kept, check=True)
    return path.read_text()


def test_a_whole_game_leaves_no_name_in_the_systems_log(tmp_path):
    assert NAMES[1] in logged(tmp_path, by_systemd=False)
    log = logged(tmp_path, by_systemd=True)
    assert [name for name in NAMES if name in log] == []
