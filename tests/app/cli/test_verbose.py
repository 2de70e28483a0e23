"""A refusal is one line, unless its traceback is asked for."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("words", "traceback"),
    [("play", False), ("--verbose play", True), ("play --verbose", True)],
)
def test_verbose_shows_where_a_refusal_came_from(words, traceback):
    command = [sys.executable, "-m", "catbox", *words.split(), "--fast", "--web"]
    done = subprocess.run(command, capture_output=True, text=True)
    *log, last = done.stderr.splitlines()
    assert (done.returncode, last.startswith("catbox: --fast is over")) == (2, True)
    assert "Traceback (most recent call last):" in log if traceback else log == []
