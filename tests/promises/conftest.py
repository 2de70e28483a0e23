"""What release 0.1.0 promised to programs and to stored data, tested from outside.

These tests import nothing private, so they stand through any rename. Later releases may add to
them, but must not edit them to pass. Wording, pace and the game that a seed gives are not promised.

The files in released/ never change. Release 0.1.0 wrote them, but for settings.toml. The expected
results have had their sentences taken out.
"""

import shutil
from contextlib import ExitStack

import pytest

from tests.promises.box import running
from tests.promises.kit import RELEASED


@pytest.fixture
def data(tmp_path):
    """A data folder as the release left it."""
    (folder := tmp_path / "data").mkdir()
    for name in ("catbox.db", "web.json"):
        shutil.copy(RELEASED / name, folder)
    return folder


@pytest.fixture
def start(tmp_path):
    """Starts boxes, and stops them after the test."""
    with ExitStack() as boxes:
        yield lambda *words: boxes.enter_context(running(tmp_path / "data", *words))
