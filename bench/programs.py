"""Starts catbox and its peers, and reads their answers."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
Program = subprocess.Popen[str]


@contextmanager
def started(
    command: list[Any], env: dict[str, str] | None = None, **more: Any
) -> Iterator[Program]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with subprocess.Popen([*map(str, command)], text=True, env=environment, **pipes, **more) as it:
        try:
            yield it
        finally:
            it.kill()


def line_from(program: Program, start: str) -> str:
    assert program.stdout
    for line in program.stdout:
        if line.startswith(start):
            return line.removeprefix(start).strip()
    raise SystemExit(f"{program.args} ended before it said {start!r}")


def answer_from(program: Program) -> Any:
    return json.loads(line_from(program, "ANSWER"))


def plain(job: str, **more: Any) -> Any:
    return started([sys.executable, "-m", "bench.peers.plain", job], **more)


def probe(job: str, scratch: Path, **more: Any) -> Any:
    return started([sys.executable, "-m", "bench.probes", job, scratch], **more)


def mpf(job: str, scratch: Path) -> Any:
    """On its virtual platform, with no media controller and no text screen. Its cache is kept."""
    if not (machine := scratch / "machine").exists():
        shutil.copytree(ROOT / "bench/peers/machine", machine)
    command = [ROOT / ".venv-mpf/bin/mpf", "game", machine, "-x", "-b", "-t"]
    return started(command, {"BENCH": job, "TMPDIR": str(scratch)}, stderr=subprocess.DEVNULL)
