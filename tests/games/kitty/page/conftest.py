from tests.web.fixtures import browser, serve, visit

__all__ = ["browser", "serve", "visit"]
