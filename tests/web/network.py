"""A home network of two: the box in one network namespace, and a visitor in another."""

import ctypes
import os
import shutil
import subprocess
from pathlib import Path

import pytest

NAME = f"catbox{os.getpid()}"
# From the range that is set aside for tests.
BOX, PHONE = "198.18.0.1", "198.18.0.2"
CLONE_NEWNET = 0x40000000


def ip(words):
    subprocess.run(["ip", *words.split()], check=True, capture_output=True)


@pytest.fixture(scope="module")
def apart():
    """Off the machine's network, where a new address makes every Chromium drop its requests."""
    libc = ctypes.CDLL(None)
    if not shutil.which("ip"):
        pytest.skip("a network namespace needs iproute2")
    with Path("/proc/thread-self/ns/net").open() as home:
        if libc.unshare(CLONE_NEWNET):
            pytest.skip("a network namespace needs root")
        yield
        assert libc.setns(home.fileno(), CLONE_NEWNET) == 0


@pytest.fixture(scope="module")
def network(apart):
    """A namespace whose one wire leads here."""
    ip(f"netns add {NAME}")
    try:
        ip("link set lo up")
        ip(f"link add {NAME} type veth peer name wifi netns {NAME}")
        ip(f"address add {BOX}/30 dev {NAME}")
        ip(f"link set {NAME} up")
        ip(f"-n {NAME} address add {PHONE}/30 dev wifi")
        ip(f"-n {NAME} link set wifi up")
        yield
    finally:
        ip(f"netns delete {NAME}")  # and the wire goes with it
