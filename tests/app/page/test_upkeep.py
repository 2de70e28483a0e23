"""A parent keeps an installed box from a phone. The pins are gpiozero's mock ones."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.games.kitty.page.players import press
from tests.locales import made_up
from tests.web.fixtures import assert_accessible, assert_no_english, tap
from tests.web.served import eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

SETTINGS = """
[pins]
backend = "mock"
[inputs.pick]
active = "high"
pull = "up"
[inputs.blue_outer]
enabled = false
[mqtt]
user = "Quillon"
password = "Hunter2"
[microphone]
model = "/home/Quillon/model"
[players]
red = "Quillon"
[[displays]]
kind = "serlcd"
port = "/dev/serial/by-id/Quillons-display"
"""
UNLOCKED = """
import catbox.runtime.locks, contextlib
catbox.runtime.locks.lock_pins = contextlib.nullcontext  # other tests may have boxes too
"""
# `catbox voice` with the real Piper, for one line.
SHORT_SCRIPT = """
import catbox.app.cli.voice as voice
voice.wanted_clips = lambda: {"paused": "Paused."}
voice.usual_voice = lambda: "en_US-ljspeech-medium"
"""


@pytest.fixture
def installed(tmp_path, monkeypatch, serve):
    monkeypatch.setenv("CATBOX_POWER_OFF", str(tmp_path / "power-off"))
    return lambda settings=SETTINGS, prelude="": serve(
        settings, ("play",), prelude=UNLOCKED + prelude
    )


def secrets_of(box):
    return json.loads((box.data / "web.json").read_text())


def open_page(visit, box):
    return visit(f"{box.network_url}/upkeep#code={secrets_of(box)['code']}")


def confirm(page, words):
    tap(page.get_by_role("dialog").get_by_role("button", name=words))


def saved(page, words):
    with page.expect_download() as download:
        press(page, words)
    return Path(download.value.path()), download.value.suggested_filename


def restore(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Restore")
    chooser.value.set_files(file)
    confirm(page, "Restore")


def press_link(page, words):
    tap(page.get_by_role("link", name=words))


@contextmanager
def restarting(page):
    def runs():
        page.wait_for_timeout(50)  # events arrive only while Playwright is called
        return {event["run"] for event in page.events if event["type"] == "hello"}

    before = eventually(runs)
    yield
    eventually(lambda: runs() - before, "the box to start again")


def test_every_job(installed, visit, tmp_path):
    box = installed()
    box.restart()  # so that it has a port to come back to when it restarts itself
    page = open_page(visit, box)
    findings = page.locator("#findings li")
    stuck = findings.filter(has_text="Pick button")
    expect(stuck).to_contain_text("It reads as pressed")
    expect(findings.filter(has_text="display")).to_contain_text("is not there")
    expect(findings.last).to_contain_text("No outer sensor is used for: Blue")
    assert_accessible(page)

    report = saved(page, "Get the report")[0].read_text()
    assert "It reads as pressed" in report and '"backend":"mock"' in report
    for secret in ("Quillon", "Hunter2", str(tmp_path), secrets_of(box)["code"], box.own_key):
        assert secret not in report

    tap(stuck.get_by_role("link"))
    expect(page.get_by_role("heading", name="2. Wire")).to_be_in_viewport()
    tap(page.locator("[data-input=pick]"))
    with restarting(page):
        confirm(page, "Stop using it")
    page.go_back()
    expect(findings).to_have_count(2)

    backup, name = saved(page, "Back up")
    assert name.startswith("catbox-") and name.endswith(".db")
    press_link(page, "Forget someone")
    for words in ("Quillon", "Forget", "Forget"):
        press(page, words)
    expect(page.locator("body")).not_to_contain_text("Quillon")
    page.go_back()
    restore(page, __file__)
    expect(page.locator("#toast")).to_contain_text("backup")
    assert "409" in page.errors.pop()
    with restarting(page):
        restore(page, backup)
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    assert "Quillon" in str(box.ask("GET", "/api/v1/family", key=box.own_key)[1])

    for title in ("Devices", "Wi-Fi"):
        press_link(page, title)
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        page.go_back()
        expect(page.get_by_role("heading", level=1)).to_have_text("Upkeep")
    for words, file in {"Restart": "restart", "Switch off": "power-off"}.items():
        page = open_page(visit, box)
        press(page, words)
        confirm(page, words)
        eventually((tmp_path / file).exists)
    expect(page.get_by_text("Unplug the box once")).to_be_visible()


def voice_prelude(script):
    return (
        f"{script}\nimport sys, catbox.app.natural_voice as job\n"
        f"job.COMMAND = (sys.executable, '-c', {script + 'voice.voice_command()'!r})"
    )


def test_a_natural_voice_fails_plainly_and_then_is_fetched(serve, visit, tmp_path):
    pytest.importorskip("piper", reason="the voice extra is not installed")
    offline = tmp_path / "offline"
    offline.touch()
    unplugged = f"""
import os
os.setpriority = lambda *_: None  # or other tests would leave the job no turn
if os.path.exists({str(offline)!r}) and "--web" not in __import__("sys").argv:
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_CACHE={str(tmp_path / "empty")!r})
"""
    box = serve(prelude=voice_prelude(unplugged + SHORT_SCRIPT))
    page = visit(f"{box.url}/upkeep")
    expect(page.get_by_text("Nothing needs mending.")).to_be_visible()
    expect(page.get_by_role("button", name="Switch off")).to_have_count(0)
    press(page, "Fetch it")
    expect(page.get_by_text("The voice could not be fetched.")).to_be_visible()
    offline.unlink()
    press(page, "Fetch it")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("The box speaks with it.")).to_be_visible(timeout=300_000)
    assert len([*box.data.glob("voices/en/*/*.wav")]) == 1


def test_the_voice_job_ends_when_it_is_stopped_and_when_the_box_is(serve, tmp_path):
    pytest.importorskip("piper", reason="the voice extra is not installed")
    pid = tmp_path / "pid"
    endless = ("sh", "-c", f"echo $$ > {pid}; exec sleep 600")
    box = serve(prelude=f"import catbox.app.natural_voice as job; job.COMMAND = {endless}")
    for end in (lambda: box.post("upkeep/voice", {"do": "stop"}), box.process.terminate):
        pid.write_text("")
        box.post("upkeep/voice", {"do": "fetch"})
        process = Path("/proc", eventually(pid.read_text).strip())
        assert box.get("upkeep")["voice"] == {"progress": 0, "in_use": False, "problem": ""}
        end()
        eventually(lambda process=process: not process.exists())


def test_it_is_in_the_familys_language_and_only_for_those_with_control(
    installed, visit, made_up_folder
):
    box = installed(f'language = "xx"\n{SETTINGS}', prelude=made_up.prelude(made_up_folder))
    watcher = box.post("devices", {"do": "make_key"}, key=box.own_key)[1]["key"]
    for path in ("doctor", "report", "upkeep"):
        assert box.ask("GET", f"/api/v1/{path}", key=watcher)[0] == 401
    assert box.post("upkeep/voice", {"do": "fetch"}, key=watcher)[0] == 401
    assert "It reads as pressed" in box.ask("GET", "/api/v1/report", key=box.own_key)[1].decode()
    page = open_page(visit, box)
    expect(page.locator("#findings li")).to_have_count(3)
    assert_no_english(page, "GPIO", "/dev/serial/by-id/Quillons-display")


def test_the_doctor_reports_what_only_the_running_box_knows(serve):
    faults = """
import catbox.devices.displays.hub as hub
from catbox.core.interfaces import Output
class Jammed(Output):
    name = "scoreboard"
    def open(self, tell): raise OSError("Quillon's is jammed")
hub.Displays = lambda settings: Jammed()
"""
    box = serve('[pins]\nbackend = "mock"', ("play",), prelude=UNLOCKED + faults)

    def outputs():
        return [each for each in box.get("doctor")["findings"] if each["check"] == "outputs"]

    (jammed,) = eventually(outputs)
    assert "The scoreboard has stopped: Quillon's is jammed." in jammed["found"]
    assert "The scoreboard has stopped: …." in box.get("report").decode()


def test_the_routes_load_no_worker_until_they_are_used():
    script = "import sys, catbox.app.upkeep_routes as r; r.routes(None); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "doctor" not in loaded and "natural_voice" not in loaded
