"""A phone on the home network: a browser in a network namespace of its own, on plain HTTP."""

import shlex
import shutil

import pytest
import segno

from tests.games.kitty.page.players import press
from tests.web.fixtures import launched
from tests.web.network import BOX, NAME, apart, network
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

__all__ = ["apart", "network"]


@pytest.fixture(scope="module")
def browser(network, tmp_path_factory):
    def inside(chromium):
        script = tmp_path_factory.mktemp("phone") / "chromium"
        program = shlex.join([shutil.which("ip"), "netns", "exec", NAME, chromium])
        script.write_text(f'#!/bin/sh\nexec {program} "$@"\n')
        script.chmod(0o755)
        return script

    with launched(inside) as chromium:
        yield chromium


@pytest.fixture
def box(network, serve):
    return serve(QUICK, at=BOX)


def test_a_phone_joins_by_the_qr_link_or_by_the_code(box, visit):
    join = box.get("join")
    link = f"{join['url']}#code={join['code']}"
    assert link.startswith(f"http://{BOX}:")
    assert join["qr"] == ["".join(map(str, row)) for row in segno.make_qr(link).matrix]

    scanned = visit(link)
    scanned.get_by_label("New name").fill("Tom")
    press(scanned, "Add")
    expect(scanned.get_by_role("button", name="Tom")).to_be_visible()
    assert "code" not in scanned.url

    old_code = f"{(int(join['code']) + 1) % 10**6:06}"
    typed = visit(f"{join['url']}#code={old_code}")
    expect(typed.locator("#toast")).to_contain_text("The link did not let this phone in.")
    assert "403" in typed.errors.pop()
    typed.locator("#unlock").click()
    typed.get_by_label("six digits").fill(join["code"])
    press(typed, "Let me in")
    press(typed, "Red: choose a name")
    press(typed, "Tom")
    eventually(lambda: box.view["names"] == {"red": "Tom"}, "Tom to sit down")


@pytest.mark.parametrize("path", ["/tv", "/cards/tv"])
def test_a_scoreboard_with_no_wake_lock_plays_a_video_to_stay_on(box, visit, path):
    box.post("host", {"game": "cards" if "cards" in path else "kitty"})
    tv = visit(f"http://{BOX}:{box.port}{path}#pass={box.watching_key()}")
    assert tv.evaluate("navigator.wakeLock") is None
    video = tv.locator("#awake")

    def playing():
        return video.evaluate("""(video) => video.currentTime > 0 && !video.paused && {
            tracks: video.srcObject.getTracks().map(({ kind }) => kind).sort(),
            muted: video.muted,
        }""")

    assert eventually(playing) == {"tracks": ["video"], "muted": True}
    expect(video).to_be_in_viewport(ratio=1)
    tv.locator("#prompt").tap()
    eventually(lambda: playing() == {"tracks": ["audio", "video"], "muted": False}, "silence")
