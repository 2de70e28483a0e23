"""The build page in Chromium at a phone's size, on a running box whose pins a test can move."""

import io
import tomllib

import pytest
from pypdf import PdfReader

from tests.web.fixtures import assert_accessible, browser, fill, serve, tap, visit
from tests.web.served import eventually

__all__ = ["browser", "serve", "visit"]

PINS = '[pins]\nbackend = "gpiozero"\n[microphone]\ndevice = "no-such-card"\n'
# gpiozero's mock pins, each held low for as long as a file of its number is in a folder.
MAT = """
import os, threading, time
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

def level(pin):
    held = os.path.exists({folder!r} + "/" + pin.info.name.removeprefix("GPIO"))
    return not held and pin._pull == "up"

def follow(pin):
    if pin._function == "input":
        pin.drive_high() if level(pin) else pin.drive_low()

class Pin(MockPin):
    def _set_pull(self, value):
        self._pull = value
        follow(self)

def watch():
    while True:
        for pin in list(Device.pin_factory.pins.values()):
            follow(pin)
        time.sleep(0.01)

def execv(program, words, really=os.execv):  # a box on port 0 would come back on another
    words[words.index("--port") + 1] = open({folder!r} + "/port").read()
    really(program, words)

os.execv = execv
Device.pin_factory = MockFactory(pin_class=Pin)
threading.Thread(target=watch, daemon=True).start()
import catbox.runtime.locks, contextlib
catbox.runtime.locks.lock_pins = contextlib.nullcontext  # other tests may have boxes too
"""


class Bench:
    def __init__(self, serve, folder):
        folder.mkdir()
        self._folder = folder
        self.box = serve(PINS, ("play",), blips=False, prelude=MAT.format(folder=str(folder)))
        (folder / "port").write_text(str(self.box.port))

    def hold(self, pin):
        (self._folder / str(pin)).touch()

    def release(self, pin):
        (self._folder / str(pin)).unlink()

    @property
    def saved(self):
        return tomllib.loads((self.box.data.parent / "catbox.toml").read_text()).get("inputs")

    def input(self, name):
        try:
            status, inputs, _ = self.box.ask("GET", "/api/v1/inputs")
        except OSError:  # it is starting again
            return {}
        return inputs[name] if status == 200 else {}


@pytest.fixture
def bench(serve, tmp_path):
    return Bench(serve, tmp_path / "pins")


def press(page, words):
    tap(page.get_by_role("button", name=words, exact=True).last)


def step(page, words):
    page.locator("dialog .step", has_text=words).wait_for()


def test_a_parent_prints_wires_learns_and_tries_the_box(bench, visit):
    page = visit(f"{bench.box.url}/sensors")
    assert page.url.endswith("/build#sensors")
    fill(page.locator("[name=bowl]"), "240")
    with page.expect_download() as download:
        press(page, "Get the PDF")
    assert "bowl of 240 mm" in PdfReader(download.value.path()).pages[0].extract_text()

    # Red's two boards were wired the wrong way round, which the lamps show.
    bench.hold(4)
    page.locator("[data-input=red_outer].on").wait_for()
    bench.release(4)
    page.locator("[data-input=red_outer].works:not(.on)").wait_for()
    assert page.locator(".lamp.works").count() == 1
    assert_accessible(page)

    tap(page.locator("[data-input=red]"))
    page.get_by_text("GPIO5 is header pin 29.").wait_for()
    press(page, "Learn its pin")
    press(page, "Done")
    step(page, "Put the mouse in its place")
    bench.hold(4)
    step(page, "Slide it slowly out")
    assert_accessible(page)
    bench.hold(5)
    page.wait_for_timeout(300)
    bench.release(4)
    page.wait_for_timeout(300)
    bench.release(5)
    page.locator("dialog").get_by_text("It is on GPIO4 (header pin 7), and its outer").wait_for()
    press(page, "Close")
    eventually(lambda: bench.input("red").get("pin") == 4, "the box to take up its new pins")
    bench.hold(4)
    page.locator("[data-input=red].on", has_text="GPIO4").wait_for()

    tap(page.locator("[data-input=blue_outer]"))
    press(page, "Stop using it")
    page.locator("[data-input=blue_outer]", has_text="not used").wait_for()
    assert bench.saved["blue_outer"] == {"enabled": False}

    for part, trouble in (("Speaker", "found no speaker"), ("Die", "no die to light")):
        press(page, part)
        page.locator("#toast", has_text=trouble).wait_for()
    press(page, "Microphone")
    page.locator("dialog .bad", has_text="Microphone").wait_for()
    page.errors[:] = [error for error in page.errors if "status of 409" not in error]


def test_giving_up_saves_nothing_and_gives_the_box_its_pins_back(bench):
    box = bench.box
    assert box.post("setup", {"do": "learn"})[0] == 200
    assert box.post("setup", {"do": "try", "part": "die"})[0] == 409
    eventually(lambda: box.get("setup")["progress"]["waits_for"])
    box.post("setup", {"do": "answer", "yes": True})
    eventually(lambda: box.get("setup")["progress"]["name"] == "red")
    box.post("setup", {"do": "stop"})
    eventually(lambda: box.get("setup")["progress"]["done"])
    bench.hold(6)
    eventually(lambda: bench.input("yellow").get("on"), "the pins to be read again")
    assert bench.saved is None


def test_the_routes_need_control_and_refuse_what_cannot_be_done(serve):
    box = serve()
    key = box.watching_key()
    for path in ("setup", "mat.pdf", "mat.svg"):
        assert box.ask("GET", f"/api/v1/{path}", key=key)[0] == 401
    assert box.post("setup", {"do": "learn"}, key=key)[0] == 401
    for query, status in (("bowl=12", 409), ("bowl=nan", 409), ("bowl=big", 400), ("x=1", 400)):
        assert box.ask("GET", f"/api/v1/mat.pdf?{query}")[0] == status
    assert len(PdfReader(io.BytesIO(box.get("mat.pdf"))).pages) == 7
    assert box.get("mat.svg?bowl=300").startswith(b"<svg")
    status, answer = box.post("setup", {"do": "switch", "name": "rde", "enabled": False})
    assert (status, "Did you mean 'red'" in answer["error"]) == (400, True)

    assert box.post("setup", {"do": "learn", "names": ["red"]})[0] == 200  # a rehearsal
    eventually(lambda: box.get("setup")["progress"]["waits_for"])
    box.post("setup", {"do": "answer", "yes": True})
    (report,) = eventually(lambda: box.get("setup")["progress"]["reports"])
    assert report["good"]
    eventually(lambda: box.get("setup")["progress"]["done"])
    box.command("play", mice=["red"])
    status, answer = box.post("setup", {"do": "learn"})
    assert (status, "Pause it" in answer["error"]) == (409, True)


DIE = """
import pathlib, pytest, time
from tests.devices.die.spi import Pixels, colour_of

class Watched(Pixels):
    def _latch(self, wire, hertz):
        super()._latch(wire, hertz)
        print("die:", colour_of(max(self.showing)), flush=True)

Watched(pytest.MonkeyPatch(), pathlib.Path({folder!r}), time.monotonic_ns)
"""


def test_the_die_shows_three_colours_and_the_speaker_says_hello(serve, tmp_path):
    settings = f"[die]\ndevice = '{tmp_path}/spidev0.0'\n"
    box = serve(settings, blips=False, prelude=DIE.format(folder=str(tmp_path)))
    file = box.data.parent / "catbox.toml"
    file.write_text(file.read_text().replace("enabled = false", 'device = "null"'))
    box.restart()
    for part in ("die", "speaker"):
        eventually(lambda part=part: box.post("setup", {"do": "try", "part": part})[0] == 200)
    assert all(f"die: {colour}" in box.log for colour in ("red", "green", "blue"))
    eventually(lambda: "the speaker works" in box.log, "the greeting")
