"""The one part of the installer that could stop a Pi from booting."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

SCRIPT = Path(__file__).parents[2] / "catbox" / "system" / "boot-settings.sh"
STOCK = b"dtparam=audio=on\ncore_freq=400\n\n[cm4]\notg_mode=1\n"


@pytest.fixture
def config(tmp_path):
    file = tmp_path / "boot files" / "config.txt"
    file.parent.mkdir()
    file.write_bytes(STOCK)
    return file


def change(*words, typed=""):
    return subprocess.run([SCRIPT, *words], input=typed, capture_output=True, encoding="latin-1")


def beside(config):
    return {file.name: file.read_bytes() for file in config.parent.iterdir() if file != config}


def as_read_by(model, config):
    """The firmware's reading: a filter holds until the next, and the last value wins."""
    section, values = "all", {}
    for line in config.read_text("latin-1").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif "=" in line and not line.startswith("#") and section in ("all", model):
            key, value = line.rsplit("=", 1)
            values[key] = value
    return values


@pytest.mark.parametrize(
    ("model", "clock"),
    [
        ("pi3", ("250", None)),
        ("pi02", ("250", None)),
        ("pi4", ("500", "500")),
        ("pi5", ("400", None)),
    ],
)
def test_each_model_gets_spi_and_its_own_core_clock(config, model, clock):
    change("add", config, "--yes")
    values = as_read_by(model, config)
    assert values["dtparam=spi"] == "on"
    assert (values["core_freq"], values.get("core_freq_min")) == clock


def test_the_change_is_shown_before_the_question_and_the_old_file_is_kept(config):
    said = change("add", config, typed="\n").stdout
    assert said.index("+dtparam=spi=on") < said.index("Make this change?")
    assert beside(config) == {"config.txt.catbox-backup-1": STOCK}


@pytest.mark.parametrize("typed", ["n\n", "what?\n", ""])
def test_nothing_changes_without_a_yes(config, typed):
    assert "unchanged" in change("add", config, typed=typed).stdout
    assert (config.read_bytes(), beside(config)) == (STOCK, {})


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_running_again_changes_nothing_even_after_an_edit(config, ending):
    change("add", config, "--yes")
    edited = (config.read_bytes() + b"hdmi_drive=2\n").replace(b"\n", ending)
    config.write_bytes(edited)
    assert change("add", config, "--yes").stdout == ""
    assert config.read_bytes() == edited
    assert as_read_by("pi3", config)["hdmi_drive"] == "2"


def test_an_older_block_is_replaced_and_no_backup_is_overwritten(config):
    change("add", config, "--yes")
    new = config.read_bytes()
    old = new.replace(b"=500", b"=333")
    config.write_bytes(old)
    change("add", config, "--yes")
    assert config.read_bytes() == new
    assert beside(config) == {
        "config.txt.catbox-backup-1": STOCK,
        "config.txt.catbox-backup-2": old,
    }


@pytest.mark.parametrize(
    "stock", [STOCK, STOCK.replace(b"\n", b"\r\n"), b"# caf\xe9\n", b"\xef\xbb\xbfa=1\n", b""]
)
def test_removing_gives_back_the_same_bytes(config, stock):
    config.write_bytes(stock)
    change("add", config, "--yes")
    assert as_read_by("pi4", config)["dtparam=spi"] == "on"
    change("remove", config, "--yes")
    assert config.read_bytes() == stock


def test_a_last_line_with_no_ending_stays_a_line_of_its_own(config):
    config.write_bytes(b"arm_64bit=1")
    change("add", config, "--yes")
    assert as_read_by("pi4", config)["arm_64bit"] == "1"


@pytest.mark.parametrize("action", ["add", "remove"])
def test_a_block_with_no_end_is_refused_rather_than_cut_to_the_end_of_the_file(config, action):
    torn = b"# catbox begins\n" + STOCK
    config.write_bytes(torn)
    done = change(action, config, "--yes")
    assert done.returncode == 2
    assert "Mend it by hand" in done.stderr
    assert config.read_bytes() == torn


def test_plain_debian_is_refused_since_it_would_ignore_the_change(config):
    config.write_bytes(debians := b"enable_uart=1\nupstream_kernel=1\n")
    done = change("add", config, "--yes")
    assert done.returncode == 2 and "Raspberry Pi OS" in done.stderr
    assert config.read_bytes() == debians
