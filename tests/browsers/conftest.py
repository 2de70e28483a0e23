from tests.games.cards.conftest import host
from tests.games.kitty.page.conftest import serve_mat
from tests.web.fixtures import serve

__all__ = ["host", "serve", "serve_mat"]
