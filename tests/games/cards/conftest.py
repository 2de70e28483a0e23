import logging
from functools import partial

import pytest

from tests.games.cards.browsing import BRISK
from tests.web.fixtures import browser, serve, visit

__all__ = ["browser", "serve", "visit"]


@pytest.fixture
def host(serve):
    """As `serve`, for a box that does not wait for people to follow a card or read a line."""
    return partial(serve, prelude=BRISK)


@pytest.fixture
def still(visit):
    """As `visit`, without animations, which are dear where there is no graphics card."""
    return partial(visit, reduced_motion="reduce")


@pytest.fixture(autouse=True)
def _no_bug_is_logged(caplog):
    """The game logs a bug and plays on. A test must not."""
    yield
    bugs = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not bugs, "\n".join(map(logging.Formatter().format, bugs))
