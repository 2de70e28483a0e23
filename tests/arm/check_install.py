"""The extras on arm64, installed and run by each suite's own Python under qemu-user."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.arm.roots import OPTIONAL, PYTHONS

GAME = "play --fast --seed 7 --data {data}"


@pytest.fixture(params=PYTHONS)
def root(request, installed):
    return installed(request.param)


def test_the_hardware_libraries_load_and_alsa_reports_its_delay(root):
    program = """
import platform, gpiod, gpiozero, neopixel_spi, serial
from catbox.devices.audio.libasound import Pcm
print(platform.machine(), *platform.python_version_tuple()[:2], Pcm("null").delay())
"""
    printed = root.sh(f"BLINKA_SKIP_DEPENDENCY_CHECK=1 python -c '{program}'").split()
    assert printed == ["aarch64", *PYTHONS[root.suite].removeprefix("python").split("."), "0"]


def test_what_the_installer_adds_for_listening_and_speaking_loads(root):
    root.add_optional()
    packages = f"{OPTIONAL}/lib/{PYTHONS[root.suite]}/site-packages"
    program = "import av, huggingface_hub, onnx, piper, onnxruntime as o; print(o.get_device())"
    assert (
        root.sh(f"ORT_DISABLE_TELEMETRY=1 PYTHONPATH={packages} python -c '{program}'") == "CPU\n"
    )


def test_a_seeded_game_is_the_same_as_on_x86(root, tmp_path):
    (wheel,) = (root / "/wheel").iterdir()
    shutil.unpack_archive(wheel, tmp_path, "zip")

    def on_x86(command):
        catbox = (sys.executable, "-m", "catbox", *command.format(data="data").split())
        env = {"HOME": str(tmp_path), "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
        return subprocess.check_output(catbox, cwd=tmp_path, env=env, text=True)

    def on_arm(command):
        return root.sh(f"catbox {command.format(data='/tmp/data')}")

    root.sh("rm -rf /tmp/data")
    assert on_arm(GAME) == on_x86(GAME)
    arm, x86 = (json.loads(on("replay --json --data {data}")) for on in (on_arm, on_x86))
    assert arm["over"] and len(arm["throws"]) > 6
    assert (arm["throws"], arm["scores"]) == (x86["throws"], x86["scores"])
