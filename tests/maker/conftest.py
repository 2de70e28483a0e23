from pathlib import Path

import pytest

from tests.web.fixtures import browser, serve, visit

__all__ = ["browser", "serve", "visit"]

EXAMPLE = Path(__file__).parents[2] / "examples/copycat"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """install(key, source) puts a game's package where the boxes of this test will find it."""
    site = tmp_path / "site"
    monkeypatch.setenv("PYTHONPATH", str(site))

    def install_game(key, source=None):
        (about := site / f"{key}-1.dist-info").mkdir(parents=True)
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {key}\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[catbox.games]\n{key} = game_{key}:GAME\n")
        (site / f"game_{key}.py").write_text(source or (EXAMPLE / "copycat.py").read_text())

    return install_game
