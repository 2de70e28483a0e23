from tests.games.kitty.page.conftest import serve_mat
from tests.web.fixtures import browser, serve, visit

__all__ = ["browser", "serve", "serve_mat", "visit"]
