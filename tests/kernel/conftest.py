"""Run with `make test-kernel`. The checks share a guest, but for those of the SD card."""

import os
import shutil

import pytest

from tests.kernel import card
from tests.kernel.machine import Machine


@pytest.fixture(scope="session", autouse=True)
def tools():
    if os.geteuid() or not shutil.which("apt-get"):
        pytest.exit("The kernel checks build a Debian folder: run them as root on Debian.", 2)
    card.fetch_tools()


@pytest.fixture(scope="session")
def installed():
    return card.installed()


@pytest.fixture(scope="session")
def machine(installed):
    machine = Machine(card.equipped())
    yield machine
    machine.cut_power()
    machine.disk.unlink()


@pytest.fixture
def guest(machine):
    if not machine.running:
        machine.power_on()
    return machine


@pytest.fixture
def figure(record_property):
    """Takes a measurement to print at the end."""
    return lambda line: record_property("figure", line)


def pytest_terminal_summary(terminalreporter):
    for report in (*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")):
        for _, line in report.user_properties:
            terminalreporter.write_line(line)
