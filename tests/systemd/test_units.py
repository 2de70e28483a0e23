"""What can be known of catbox/system/ without installing it. tests/kernel runs the rest."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "catbox" / "system"
UNITS = (
    "catbox.service",
    "catbox-power-off.path",
    "catbox-power-off.service",
    "catbox-card.service",
)

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, cwd=FOLDER.parents[1])
    return done.returncode, done.stdout + done.stderr


@needs_systemd
def test_systemd_finds_no_fault(tmp_path):
    # It insists that the program exists, and catbox is not installed here.
    for name in UNITS:
        text = (FOLDER / name).read_text()
        (tmp_path / name).write_text(text.replace("/opt/catbox/current/bin/catbox", "/bin/true"))
    units = (tmp_path / name for name in UNITS)
    assert run("systemd-analyze", "verify", "--recursive-errors=no", *units) == (0, "")


@needs_systemd
def test_the_service_stays_hardened():
    status, report = run(
        "systemd-analyze", "security", "--offline=yes", "--threshold=20", FOLDER / UNITS[0]
    )
    assert status == 0, report


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck_finds_no_fault():
    scripts = (*FOLDER.glob("*.sh"), *FOLDER.parents[1].glob("tests/**/*.sh"))
    assert run("shellcheck", "-x", *scripts) == (0, "")


def test_the_path_unit_waits_for_the_file_that_the_service_is_told_to_make():
    (made,) = re.findall(r"CATBOX_POWER_OFF=(\S+)", (FOLDER / UNITS[0]).read_text())
    assert f"PathExists={made}\n" in (FOLDER / UNITS[1]).read_text()
