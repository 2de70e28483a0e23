"""Run with `make test-arm`."""

import os
import platform
import shutil
from functools import cache

import pytest

from tests.arm.roots import Root


@pytest.fixture(scope="session")
def installed():
    """Gives the root of a suite, with this copy of catbox in it."""
    if os.geteuid() or not shutil.which("mmdebstrap") or platform.machine() != "x86_64":
        pytest.exit("The Arm checks need root and mmdebstrap, on an x86-64 Debian.", 2)
    return cache(lambda suite: Root(suite).install())
