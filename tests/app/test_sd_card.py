"""`catbox sd-card` on a folder like Imager's. tests/kernel boots such a card."""

import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from click.testing import CliRunner

from catbox import locales
from catbox.app.cli.main import main
from catbox.app.sd_card import finding, wheel
from catbox.app.sd_card.cloud_init import COMMAND
from catbox.devices.audio.vocabulary import LINES
from tests.systemd.imager import FILES, INSTANCE, write_card


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "MOUNTS", {str(tmp_path / "media"): ("*/*",)})
    return write_card(tmp_path / "media" / "mum" / "boot fs")


@pytest.fixture
def small(monkeypatch):
    """Most tests need not wait for the whole package to be packed."""
    monkeypatch.setattr(wheel, "_files", dict)


def run(*words, status=0):
    result = CliRunner().invoke(main, ["sd-card", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def contents(card):
    return {str(f.relative_to(card)): f.read_bytes() for f in card.rglob("*") if f.is_file()}


def test_it_finds_the_card_and_only_adds_to_what_imager_wrote(card, small):
    assert "http://kitchen.local:8228" in run()
    for name, text in FILES.items():
        now = (card / name).read_text()
        assert now.startswith(text) if name in ("user-data", "config.txt") else now == text
    assert "dtparam=spi=on" in (card / "config.txt").read_text().split()
    settings = yaml.safe_load((card / "user-data").read_text())
    assert settings == yaml.safe_load(FILES["user-data"]) | {"bootcmd": [COMMAND]}


def test_running_it_again_replaces_only_the_program(card, small):
    run(card, "--language", "de")
    before = contents(card)
    (older,) = card.glob("catbox/*.whl")
    older.rename(older.with_name("catbox-0.0.1-py3-none-any.whl"))
    (card / "cmdline.txt").write_text(FILES["cmdline.txt"].replace(" resize", ""))
    run(card)
    assert contents(card) | {"cmdline.txt": b""} == before | {"cmdline.txt": b""}
    assert INSTANCE in (card / "cmdline.txt").read_text()


def test_a_card_that_has_booted_without_catbox_becomes_a_new_instance(card, small):
    (card / "cmdline.txt").write_text(booted := FILES["cmdline.txt"].replace(" resize", ""))
    run(card)
    name = yaml.safe_load((card / "meta-data").read_text())["instance-id"]
    assert name != INSTANCE
    assert (card / "cmdline.txt").read_text() == booted.replace(INSTANCE, name)


@pytest.mark.parametrize(
    "text",
    [
        "#cloud-config\n# Nothing but comments.\n#bootcmd:",
        "#cloud-config\nbootcmd:\n- echo a-b\n- [ls]\nhostname: x\n",
        "#cloud-config\nbootcmd:\n  # first\n  - [ sh, -c, 'echo - x' ]\n",
        "#cloud-config\nbootcmd: [ls, pwd]\n",
        "#cloud-config\nbootcmd: []\n",
        "#cloud-config\nbootcmd:\nhostname: x\n",
        "\ufeff#cloud-config\r\nusers:\r\n- name: zoë\r\n  passwd: $y$j9T$0644\r\n",
    ],
)
def test_user_data_keeps_its_own_commands_however_it_is_laid_out(card, small, text):
    (card / "user-data").write_bytes(text.encode())
    run(card)
    before, after = yaml.safe_load(text) or {}, (card / "user-data").read_text("utf-8")
    assert after.startswith("#cloud-config\n")
    assert yaml.safe_load(after) == before | {"bootcmd": [COMMAND, *(before.get("bootcmd") or [])]}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("config.txt", None, "not a Pi's card"),
        ("user-data", None, "too old"),
        ("config.txt", "upstream_kernel=1\n", "plain Debian"),
        ("kernel7.img", "", "32-bit"),
        ("user-data", "#!/bin/sh\n", "#cloud-config"),
        ("user-data", "#cloud-config\na: [", "not YAML"),
        ("user-data", "#cloud-config\n- a\n", "not what cloud-init expects"),
        ("user-data", "#cloud-config\n{a: b}\n", "user-data"),
        ("user-data", "\0\1\2", "not a text file"),
    ],
)
def test_anything_else_is_refused_untouched(card, small, name, text, cause):
    (card / name).unlink() if text is None else (card / name).write_text(text)
    before = contents(card)
    assert cause in run(card, status=2)
    assert contents(card) == before and not (card / "catbox").exists()


def test_a_full_card_is_refused_untouched(card, small, monkeypatch):
    before = contents(card)
    full = shutil.disk_usage(card)._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert "too full" in run(card, status=2)
    assert contents(card) == before


def test_it_does_not_guess_between_cards_or_invent_one(card, tmp_path):
    other = write_card(card.with_name("other"))
    assert "several cards" in run(status=2)
    for each in (card, other):
        (each / "cmdline.txt").unlink()
    assert "put it back in" in run(status=2)
    assert "not a Pi's card" in run(tmp_path / "nowhere", status=2)


def test_a_card_with_no_wifi_asks_for_a_cable(card, small):
    assert "cable" not in run(card)
    (card / "network-config").write_text("#network:\n#  wifis:\n")
    assert "cable" in run(card)


def test_every_line_that_the_script_says_is_on_the_card_in_the_familys_language(card, small):
    run(card, "--language", "fr")
    words = (card / "catbox/card.sh").read_text().replace(";", " ").replace("/", " ").split()
    keys = {key for key in LINES if key.startswith("install_")}
    assert keys == {word for word in words if word.startswith("install_")}
    for key in keys:
        assert (card / f"catbox/say/{key}.wav").read_bytes().startswith(b"RIFF")
        said = (card / f"catbox/say/{key}.txt").read_text("utf-8")
        assert said.strip() == locales.translations("fr").gettext(LINES[key])


def test_scripts_from_a_clone_on_windows_get_their_line_endings_back(tmp_path, monkeypatch):
    (tmp_path / "system").mkdir()
    (tmp_path / "system/card.sh").write_bytes(b"#!/bin/bash\r\ntrue\r\n")
    monkeypatch.setattr(wheel, "PACKAGE", tmp_path)
    assert wheel.packaged("system/card.sh") == b"#!/bin/bash\ntrue\n"


def test_a_clone_whose_libraries_have_changed_since_pip_saw_it_is_refused(card, monkeypatch):
    (card.parent / "pyproject.toml").write_text('project.dependencies = ["click", "new"]')
    monkeypatch.setattr(wheel, "PACKAGE", card.parent / "catbox")
    assert "pip install -e ." in run(card, status=2)


def test_pip_takes_the_wheel_and_that_catbox_makes_the_same_card_with_no_unix(card, tmp_path):
    run(card)
    (file,) = card.glob("catbox/*.whl")
    names = zipfile.ZipFile(file).namelist()
    assert "catbox/system/constraints.txt" in names and not any("pyc" in name for name in names)
    pip = ("-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-compile", "--target")
    subprocess.run([sys.executable, *pip, tmp_path / "site", file], check=True)

    second = write_card(tmp_path / "second")
    program = (
        "import subprocess, sys; sys.modules.update(fcntl=None, termios=None, pwd=None, grp=None);"
        "import catbox.app.cli.main as cli; assert 'site/catbox' in cli.__file__; cli.main()"
    )
    subprocess.run(
        [sys.executable, "-c", program, "sd-card", second], cwd=tmp_path / "site", check=True
    )
    assert contents(second) == contents(card)
