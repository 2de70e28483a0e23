"""The board, the kernel, permissions, libraries and the disk."""

import json
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from catbox.app.cli.main import main
from catbox.app.doctor.system import User


@pytest.mark.parametrize(
    "model",
    [
        "3 Model B Rev 1.2",
        "3 Model B Plus Rev 1.3",
        "4 Model B Rev 1.5",
        "400 Rev 1.0",
        "5 Model B Rev 1.0",
        "Zero 2 W Rev 1.0",
    ],
)
def test_a_healthy_pi_passes_every_check(pi, model):
    pi.be(model)
    assert pi.troubles() == []
    passed = {finding.check for finding in pi.findings() if finding.status == "ok"}
    assert passed >= {
        *("board", "power", "kernel", "settings", "permissions", "libraries", "spi"),
        *("core clock", "leds and sound", "sound", "bowl", "disk"),
    }


@pytest.mark.parametrize("model", ["Zero W Rev 1.1", "2 Model B Rev 1.1"])
def test_an_older_pi_is_warned_of(pi, model):
    pi.be(model)
    assert pi.trouble().startswith("warn board")


@pytest.mark.parametrize(
    ("file", "text", "start"),
    [
        ("/proc/sys/kernel/osrelease", "5.4.83-v7+", "fail kernel"),
        ("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n", "warn power"),
        ("/proc/mounts", "/dev/root / ext4 ro,noatime 0 0", "fail disk: Games cannot be saved"),
        ("/proc/mounts", "overlayroot / overlay rw 0 0", "warn disk: Games in /var/lib/catbox are"),
        ("/proc/mounts", "a / ext4 rw 0 0\nb /var/lib tmpfs rw 0 0", "warn disk"),
    ],
)
def test_one_fault_gives_one_finding(pi, file, text, start):
    pi.put(file, text)
    assert pi.trouble().startswith(start)


def test_a_kernel_without_gpio_devices_fails(pi):
    pi.remove("/dev/gpiochip0")
    assert "cannot read the pins" in pi.trouble()


@pytest.mark.parametrize(("megabytes", "start"), [(5, "fail disk"), (100, "warn disk")])
def test_a_full_disk(pi, monkeypatch, megabytes, start):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))
    assert pi.trouble().startswith(start)


def test_a_user_outside_the_groups_is_told_which_to_join(pi):
    pi.user = User(4242, frozenset())
    permissions, disk = pi.troubles()
    assert "sudo usermod -aG gpio $USER" in permissions
    assert "cannot be saved" in disk


def test_a_device_that_no_group_may_use_needs_the_udev_rules(pi):
    (pi.root / "dev/spidev0.0").chmod(0o600)
    assert "/dev/spidev0.0. Run `sudo systemd/install.sh`" in pi.trouble()


@pytest.mark.parametrize(
    ("packages", "cure"),
    [
        (["RPi.GPIO", "rpi_lgpio"], "pip uninstall rpi-gpio rpi-lgpio"),
        (["serial"], "pip uninstall serial pyserial"),
        (["board", "Adafruit-Blinka"], "pip uninstall board adafruit-blinka"),
    ],
)
def test_libraries_that_clash(pi, packages, cure):
    for package in packages:
        pi.install(package)
    assert cure in pi.trouble()


@pytest.mark.parametrize("package", ["gpiod", "adafruit-circuitpython-neopixel-spi"])
def test_a_missing_library(pi, package):
    pi.uninstall(package)
    assert f"pip install -U {package}" in pi.trouble()


def test_debians_old_gpiod_is_only_a_warning_where_lgpio_can_stand_in(pi):
    pi.install("gpiod", "1.6.3")
    assert pi.trouble().startswith("fail libraries: The library gpiod is missing or too old")
    pi.install("lgpio")
    assert pi.trouble().startswith("warn libraries")


@pytest.mark.parametrize(
    ("model", "kernel", "status"),
    [
        ("4 Model B", "6.1.21", "warn"),
        ("4 Model B", "6.12.1", "fail"),
        ("5 Model B", "6.1", "fail"),
    ],
)
def test_rpi_gpio_fails_on_new_kernels_and_the_pi_5(pi, model, kernel, status):
    pi.be(model)
    pi.put("/proc/sys/kernel/osrelease", kernel)
    pi.install("RPi.GPIO")
    pi.settings('[pins]\nbackend = "rpigpio"')
    assert pi.trouble().startswith(f"{status} libraries")


def test_bad_settings_are_a_finding_and_the_other_checks_go_on(pi):
    pi.settings("[game]\nminuets = 5")
    assert "line 2" in pi.trouble()
    assert "minutes" in pi.trouble()
    assert "GB free" in pi.says("disk")


@pytest.mark.parametrize("linux", [True, False])
def test_a_laptop_with_or_without_linux_is_told_how_to_play(pi, linux):
    shutil.rmtree(pi.root / ("proc/device-tree" if linux else "proc"))
    pi.remove("/dev/spidev0.0")
    assert pi.troubles() == []
    assert "catbox play --sim" in pi.says("board")


def test_no_cure_on_an_installed_box_needs_its_terminal(pi):
    pi.put("/opt/catbox/current")
    pi.boot("")
    pi.remove("/dev/spidev0.0")
    pi.uninstall("gpiod")
    pi.user = User(4242, frozenset())
    *by_the_card, disk = pi.troubles()
    assert len(by_the_card) == 4
    assert all(" Make the card again with `catbox sd-card`" in each for each in by_the_card)
    assert "make a new card" in disk


def test_a_game_that_cannot_be_loaded_is_named_with_its_error(pi, monkeypatch):
    broken = {"snap": "SyntaxError: '{' was never closed"}
    monkeypatch.setattr("catbox.app.doctor.examine.broken_games", lambda: broken)
    assert f"snap cannot be loaded: {broken['snap']}" in pi.trouble()


def doctor(folder, settings, *words):
    (folder / "catbox.toml").write_text(settings)
    where = ["--config", str(folder / "catbox.toml"), "--data", str(folder / "games")]
    return CliRunner().invoke(main, ["doctor", *where, *words], catch_exceptions=False)


def test_the_command_reports_on_this_machine_as_json_and_makes_nothing(tmp_path):
    result = doctor(tmp_path, '[pins]\nbackend = "mock"', "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (0, True)
    assert {
        "check": "bowl",
        "status": "ok",
        "found": "GPIO23 (header pin 16) reads up.",
        "cure": None,
    } in report["findings"]
    assert not (tmp_path / "games").exists()


def test_the_command_exits_1_and_prints_the_cure_when_something_fails(tmp_path):
    (tmp_path / "games").touch()
    result = doctor(tmp_path, "")
    assert result.exit_code == 1
    assert "FAIL  disk" in result.stdout
    assert "-> Give --data a folder" in result.stdout
