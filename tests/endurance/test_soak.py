"""A short `make soak`, with mishaps ten times as thick."""

import subprocess
import sys
from pathlib import Path

import pytest


def test_no_wrong_verdict_and_no_lost_throw_while_everything_breaks():
    pytest.importorskip("alsaaudio", reason="the sound extra is not installed")
    if sys.platform != "linux":
        pytest.skip("it reads /proc")
    # A process of its own, since a full disk is played by a limit on the whole process.
    program = "from bench.soak import soak; print(soak(180, seed=1, length=30, often=0.1))"
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for mishap in ("full disks", "sound cards lost", "displays", "clients", "wall clock", "stuck"):
        assert mishap in done.stdout
