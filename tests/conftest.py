import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from catbox import locales
from tests.locales import made_up

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def shared():
    """Recorded data that is not ours to ship."""
    if not SHARED.is_dir():
        pytest.skip("the recorded data in ../shared is not here")
    return SHARED


@pytest.fixture(autouse=True)
def _away_from_home(tmp_path_factory, monkeypatch):
    """No test reads the developer's own settings or writes among their games."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    for name in ("CATBOX_CONFIG", "CATBOX_DATA"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    locales.speak("en")


@pytest.fixture(scope="session")
def made_up_folder(tmp_path_factory):
    """The catalogues, with the made-up language among them."""
    folder = tmp_path_factory.mktemp("locales")
    for real in locales.FOLDER.glob("*.mo"):
        (folder / real.name).symlink_to(real)
    made_up.write_catalogue(folder)
    return folder


@pytest.fixture
def made_up_language(made_up_folder, monkeypatch):
    """This process speaks it."""
    monkeypatch.setattr(locales, "FOLDER", made_up_folder)
    locales.speak(made_up.CODE)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox"} & set(item.fixturenames):
            item.add_marker("browser")
    # They are also the longest, so they must not be left to the end.
    slow = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: item.path not in slow)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """The tests of pages spend half of their time waiting."""
    return min(2 * (os.cpu_count() or 1), 8)


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skip means that a check has quietly gone."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CATBOX_NO_SKIPS") and reporter:
        skips = [report.longrepr[2] for report in reporter.stats.get("skipped", [])]
        if any("../shared" not in reason for reason in skips):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
