"""Kills a command at each of its steps in turn."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

KILLED = 9
# Each time that a file is replaced or deleted, or a database is opened, committed or vacuumed.
_AUDITED = ("os.rename", "os.remove", "os.rmdir", "sqlite3.connect")
_STATEMENTS = ("COMMIT", "VACUUM", "DROP TABLE IF EXISTS memory", "PRAGMA wal_checkpoint")


def after_each_kill(before, *words):
    """Copies of the folder `before`, as each kill left it. "{}" in a word stands for the copy."""
    scratch = before.with_name("cuts")
    scratch.mkdir()
    run = [sys.executable, "-m", __name__, before, scratch, *map(str, words)]
    done = subprocess.run(run, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return sorted(scratch.iterdir(), key=lambda path: int(path.name))


def _run_until(steps, words):
    import sqlite3

    from catbox.app.cli.main import main

    left, connect = iter(range(steps)), sqlite3.connect

    def step():
        if next(left, None) is None:
            os._exit(KILLED)

    def traced(*given, **named):
        db = connect(*given, **named)
        db.set_trace_callback(lambda text: text.startswith(_STATEMENTS) and step())
        return db

    sqlite3.connect = traced
    sys.addaudithook(lambda event, _: event in _AUDITED and step())
    main(words)


if __name__ == "__main__":
    import catbox.app.cli.data
    import catbox.games.kitty.archive  # noqa: F401 (once, rather than in each child)

    for steps in count():
        copy = shutil.copytree(sys.argv[1], Path(sys.argv[2], str(steps)))
        if os.fork() == 0:
            _run_until(steps, [word.format(copy) for word in sys.argv[3:]])
        if (status := os.waitstatus_to_exitcode(os.wait()[1])) != KILLED:
            sys.exit(status)
