import pytest

from tests.web.fixtures import browser, serve, visit

__all__ = ["browser", "serve", "visit"]

MORE_PATIENT = """
from catbox.games.kitty.play import caller
from catbox.web import virtual_mat
caller.VOICE_PATIENCE *= {times}
virtual_mat.PATIENCE *= {times}
"""


@pytest.fixture
def serve_mat(serve):
    """As `serve`, for a test in which a page is the mat.

    A box rightly drops a mat that is silent for two seconds, and waits for somebody to press a
    button. On a busy machine a browser can be starved for that long, so this box waits longer.
    """

    def start(*given, patience=30, prelude=""):
        return serve(*given, prelude=prelude + MORE_PATIENT.format(times=patience))

    return start
