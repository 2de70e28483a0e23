"""The box's side of systemd's protocol, against a socket of our own."""

import os
import socket
import sys
from contextlib import suppress

import pytest

from catbox.core.errors import Refusal
from catbox.core.time import MS, SECOND
from catbox.runtime.systemd import Watchdog, can_power_off, notify, power_off

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")


@pytest.fixture(params=["path", "abstract"])
def heard(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "notify" if request.param == "path" else f"@catbox-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "9000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as systemd:
        systemd.bind(name.replace("@", "\0"))

        def messages():
            found = []
            with suppress(BlockingIOError):
                while True:
                    found.append(systemd.recv(100).decode())
            return found

        yield messages


def test_readiness_is_told_only_when_the_box_says_so(heard):
    dog = Watchdog()
    dog.open(print)
    assert heard() == []
    dog.ready()
    assert heard() == ["READY=1"]


def test_three_pings_a_timeout_however_often_it_is_ticked(heard):
    dog = Watchdog()
    dues = {dog.tick(now) for now in range(0, 9 * SECOND, 10 * MS)}
    assert heard() == ["WATCHDOG=1"] * 3
    assert dues == {3 * SECOND, 6 * SECOND, 9 * SECOND}


@pytest.mark.parametrize(
    ("name", "value"),
    [("WATCHDOG_USEC", ""), ("WATCHDOG_USEC", "0"), ("WATCHDOG_USEC", "x"), ("WATCHDOG_PID", "0")],
)
def test_a_box_that_nobody_watches_is_never_woken(heard, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert Watchdog().tick(SECOND) is None
    assert heard() == []


def test_a_systemd_that_is_not_reading_cannot_block_the_referee(heard):
    for _ in range(2000):
        notify("WATCHDOG=1")
    assert 0 < len(heard()) < 2000


def test_the_service_asks_to_be_switched_off(tmp_path, monkeypatch):
    monkeypatch.setenv("CATBOX_POWER_OFF", str(tmp_path / "power-off"))
    power_off()
    assert (tmp_path / "power-off").exists()


def test_a_request_that_cannot_be_made_names_the_cure(tmp_path, monkeypatch):
    monkeypatch.setenv("CATBOX_POWER_OFF", str(tmp_path / "gone" / "power-off"))
    with pytest.raises(Refusal, match="Run the installer again"):
        power_off()


def test_a_laptop_is_never_switched_off(monkeypatch):
    monkeypatch.delenv("CATBOX_POWER_OFF", raising=False)
    assert not can_power_off()
    with pytest.raises(Refusal, match="Only the installed service"):
        power_off()
