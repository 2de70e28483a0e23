import logging

import pytest

from tests.web.fixtures import browser, serve, visit

__all__ = ["browser", "serve", "visit"]


@pytest.fixture(autouse=True)
def _no_bug_is_logged(caplog):
    """The game logs a bug and plays on. A test must not."""
    yield
    bugs = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not bugs, "\n".join(map(logging.Formatter().format, bugs))
