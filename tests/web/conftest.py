import pytest

from tests.web.fixtures import browser, serve, visit
from tests.web.served import QUICK, Served
from tests.web.stream import Streams

__all__ = ["browser", "serve", "visit"]


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    """One box for the tests of a module that leave it in its lobby."""
    box = Served(tmp_path_factory.mktemp("idle"), QUICK)
    yield box
    box.kill()


@pytest.fixture
def listen():
    """listen(box) opens its event stream."""
    streams = Streams()
    yield streams
    streams.close()
