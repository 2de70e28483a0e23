"""Run with `make test-kernel`. The checks share one guest, so they cannot run side by side."""

import os
import shutil

import pytest

from tests.kernel.card import CLONE, HERE, base, fetch_tools
from tests.kernel.machine import Machine

_figures = []


@pytest.fixture(scope="session")
def installed():
    """A fresh Debian, once the real installer has run on it."""
    if os.geteuid() or not shutil.which("apt-get"):
        pytest.exit("The kernel checks build a Debian folder: run them as root on Debian.", 2)
    fetch_tools()
    card = base().copy("installed")
    card.prepare()
    # Settings that name lgpio have the installer fetch it too.
    card.write("/etc/catbox/catbox.toml", '[pins]\nbackend = "lgpio"\n')
    card.sh(f"{CLONE}/systemd/install.sh --yes")
    yield card
    card.discard()


@pytest.fixture(scope="session")
def machine(installed):
    card = installed.copy("guest")
    shutil.copytree(HERE / "guest", card / "/rig")
    card.sh("sh /rig/equip.sh")
    machine = Machine(card)
    card.discard()
    yield machine
    machine.cut_power()
    machine.disk.unlink()


@pytest.fixture
def guest(machine):
    if not machine.running:
        machine.power_on()
    return machine


@pytest.fixture
def figure():
    """Takes a measurement to print at the end."""
    return _figures.append


def pytest_terminal_summary(terminalreporter):
    for line in _figures:
        terminalreporter.write_line(line)
