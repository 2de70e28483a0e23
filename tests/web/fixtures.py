"""Fixtures for tests of pages. Import them into a conftest.py: serve, browser and visit."""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.locales.made_up import CODE, english_in
from tests.web.served import PATIENCE, Served

PHONE, TV = {"width": 360, "height": 640}, {"width": 1920, "height": 1080}
# Chromium itself logs each try at reaching a server that a test has stopped or cut off.
_SERVER_IS_DOWN = (
    "net::ERR_CONNECTION_",
    "net::ERR_SOCKET_NOT_CONNECTED",
    "before receiving a handshake",
)
# Each window would load two pages for its address bar, at a quarter of the cost of a short visit.
# The flag replaces Playwright's own, so all but the first three come from that.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


@pytest.fixture
def serve(tmp_path):
    """serve(settings, command) starts a box."""
    started = []

    def start(*given, **named):
        started.append(Served(tmp_path / f"box{len(started)}", *given, **named))
        return started[-1]

    yield start
    for box in started:
        box.process.kill()
    for box in started:
        box.kill()


@contextmanager
def launched(wrap=str):
    """Chromium. `wrap` is given its path, and returns that of the program to run."""
    path = os.environ.get("CATBOX_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        pytest.skip("no browser: install chromium, or set CATBOX_CHROMIUM")
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    playwright.expect.set_options(timeout=PATIENCE * 1000)
    with playwright.sync_playwright() as driver:
        flags = ["--no-proxy-server", f"--disable-features={_FEATURES_OFF}"]
        chromium = driver.chromium.launch(executable_path=wrap(path), args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def browser():
    with launched() as chromium:
        yield chromium


_PAST_THE_DOOR = 'html:not(:has(script[src="/door.js"])), #knock:not(:empty)'


@pytest.fixture
def visit(browser):
    """visit(url, size) opens a page on a device of its own. A console error fails the test.

    `page.events` is all that the stream has sent it. `page.errors` may be emptied of the expected.
    """
    pages = []

    def open_page(url, size=PHONE, **options):
        context = browser.new_context(viewport=size, has_touch=size == PHONE, **options)
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.errors, page.events = [], []
        pages.append(page)

        def logged(message):
            if message.type == "error" and not any(t in message.text for t in _SERVER_IS_DOWN):
                page.errors.append(f"{message.text} {message.location['url']}")

        def record(socket):
            socket.on("framereceived", lambda text: page.events.append(json.loads(text)))

        def requested(request):
            if request.url.split("/")[2] != url.split("/")[2]:
                page.errors.append(f"fetched from elsewhere: {request.url}")

        page.on("console", logged)
        page.on("pageerror", lambda error: page.errors.append(error.stack or str(error)))
        page.on("websocket", record)
        page.on("request", requested)
        page.goto(url)
        if re.search("#(pass|code)=", url):  # the door tries it, and then reloads or knocks
            page.locator(_PAST_THE_DOOR).wait_for(state="attached")
            page.wait_for_load_state()
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert not errors, "\n".join(errors)


_UNTIL_HEEDED = """async (node) => {
  const { isEcho } = await import("/static/taps.js");
  const control = node.control ?? node;
  const point = () => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  node.scrollIntoView({ block: "nearest" });
  while (isEcho(control, point()) || isEcho(control, null))
    await new Promise((done) => setTimeout(done, 30));
}"""


def tap(control):
    """One deliberate tap: it waits until the page would not take it for half of a double tap."""
    control.evaluate(_UNTIL_HEEDED)
    control.click()


def fill(field, text):
    """Once no dialog is in the way: Playwright would type into one that has yet to close."""
    field.click(trial=True)
    field.fill(text)


def tap_twice(control, gap_ms=120):
    """A double tap. Its second half lands on whatever is at that place by then.

    Each half is stamped with the time that it is meant to have, so a busy machine changes nothing.
    """
    device = control.page.context.new_cdp_session(control.page)
    control.evaluate(_UNTIL_HEEDED)
    control.hover()
    place = control.bounding_box()
    x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    began = time.time()
    for at in (began, began + gap_ms / 1000):
        time.sleep(max(0, at - time.time()))
        click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
        for half in ("mousePressed", "mouseReleased"):
            device.send("Input.dispatchMouseEvent", {"type": half, **click})
    device.detach()


_WORDS = """() => {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const words = [];
  while (texts.nextNode()) words.push(texts.currentNode.data);
  for (const name of ["aria-label", "title", "placeholder", "alt"])
    for (const node of document.querySelectorAll(`[${name}]`)) words.push(node.getAttribute(name));
  return words.join("\\n");
}"""


def all_words(page):
    """Its title, text and labels, with those that are hidden or only for a screen reader."""
    page.locator("html[data-translated], svg:root").wait_for(state="attached")
    return page.evaluate(_WORDS)


def assert_no_english(page, *but):
    """For a box that speaks the made-up language. `but` are names, and such as stay English."""
    words = re.sub(r"\S*(localhost|127\.0\.0\.1)\S*(\n[:/].*)*", "", all_words(page))
    english = english_in(words, *but, CODE, "--listen", "--sim")
    assert not english, f"{page.url} says {english}"


_COME_TO_REST = """() => {
  for (const motion of document.getAnimations())
    if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
}"""
_WIDEST_IN_MOTION = """() => {
  document.body.hidden = true; // so that every animation begins again
  document.getAnimations();
  document.body.hidden = false;
  const motions = document.getAnimations();
  const widths = Array.from({ length: 20 }, (_, step) => {
    for (const motion of motions)
      motion.currentTime = (motion.effect.getComputedTiming().duration * step) / 20;
    return document.documentElement.scrollWidth;
  });
  return [motions.length, Math.max(...widths)];
}"""


def place_at_rest(control):
    """Its box, once it has sprung back from a tap."""
    control.and_(control.page.locator(":not([aria-busy])")).wait_for()
    control.page.evaluate(_COME_TO_REST)
    return control.bounding_box()


def assert_fits_in_motion(page):
    """No moment of any animation makes the page wider than the screen."""
    page.emulate_media(reduced_motion="no-preference")
    motions, widest = page.evaluate(_WIDEST_IN_MOTION)
    assert motions
    assert widest <= page.viewport_size["width"]


def assert_accessible(page):
    """At rest: no serious finding from axe, and nothing that makes the page scroll sideways."""
    import axe_playwright_python

    page.evaluate((Path(axe_playwright_python.__file__).parent / "axe.min.js").read_text())
    page.evaluate(_COME_TO_REST)
    findings = [
        (found["id"], [node["html"][:120] for node in found["nodes"]])
        for found in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        if found["impact"] in ("serious", "critical")
    ]
    assert not findings, findings
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
