"""How a device is let in and shut out."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

import catbox
from catbox.core.errors import Refusal
from catbox.core.time import SECOND
from catbox.web import limits
from catbox.web.access import FILE, Access, Rights
from catbox.web.audience import NOT_LET_IN
from tests.web.fixtures import TV, assert_accessible, fill, tap
from tests.web.served import QUICK, eventually

INSTALLED = "import os; os.environ['CATBOX_POWER_OFF'] = os.devnull"
# A box whose start button is pressed whenever its volume is set to 1, and undo at 2.
BUTTONS_BY_VOLUME = """
from catbox.core.cues import Volume
from catbox.runtime.loop import Box
plain = Box.cue
def cue(box, given):
    plain(box, given)
    if isinstance(given, Volume) and given.percent in (1, 2):
        box.press("start" if given.percent == 1 else "undo")
Box.cue = cue
"""


def knock(box):
    return box.post("knock", network=True)[1]


def rights(box, key):
    return box.post("enter", {"key": key}, network=True)[1]["rights"]


def test_a_knock_opens_nothing_until_a_parent_types_its_code(serve):
    box = serve()
    tv, stranger = knock(box), knock(box)
    assert box.ask("GET", "/api/v1/scene", key=tv["key"])[0] == 401
    answer = {"do": "let_in", "code": tv["code"]}
    assert box.post("devices", answer, key=tv["key"])[0] == 401
    assert box.post("devices", answer) == (200, {})
    assert box.post("devices", answer)[0] == 409
    box.restart()
    assert (rights(box, tv["key"]), rights(box, stranger["key"])) == ("watch", "visitor")
    assert tv["key"] not in (box.data / FILE).read_text()


@pytest.mark.parametrize(("presses", "then"), [((1,), "watch"), ((2, 1), "visitor")])
def test_the_start_button_answers_only_the_knock_that_was_read_out(serve, presses, then):
    box = serve(prelude=BUTTONS_BY_VOLUME)
    stranger, tv = knock(box), knock(box)
    assert box.post("knock/aloud", {"key": tv["key"]}, network=True) == (200, {})
    eventually(lambda: f"your screen shows {tv['code']}" in box.log)
    for button in presses:
        box.post("volume", {"percent": button})
    eventually(lambda: rights(box, tv["key"]) == then)
    assert rights(box, stranger["key"]) == "visitor"


def test_knocks_run_out_and_cannot_fill_the_box(tmp_path):
    access = Access(tmp_path)
    tv, code = access.knock("TV", "tv", 0)
    floods = [access.knock("program", "flood", 0)[0] for _ in range(1000)]
    assert sum(bool(access.knock_of(key, 0)) for key in floods) == limits.KNOCKS_AT_ONE_ADDRESS
    assert access.knock_of(tv, limits.LONGEST_KNOCK - SECOND)
    with pytest.raises(Refusal, match="No screen is showing"):
        access.let_in(code, limits.LONGEST_KNOCK)


def test_shutting_out_a_phone_hangs_up_on_it_and_changes_the_code(serve, listen):
    box = serve()
    code, tv = box.code, box.watching_key()
    phone = box.post("unlock", {"code": code}, network=True)[1]["key"]
    stream = listen(box, key=phone)
    stream.next("scene")
    (listed,) = [each for each in box.get("devices")["devices"] if each["control"]]
    assert listed["here"]
    box.post("devices", {"do": "shut_out", "id": listed["id"]})
    assert stream.closing_code() == NOT_LET_IN
    assert (rights(box, phone), rights(box, tv)) == ("visitor", "watch")
    assert box.code != code


def test_a_stream_may_show_its_key_in_its_hello(idle, listen):
    program = listen(idle, network=True)
    assert not program.next("hello")["watch"]
    program.send("hello", key=idle.watching_key())
    assert program.next("hello", lambda hello: hello["reply"])["watch"]
    assert program.next("family")


def test_phones_that_shared_the_one_key_stay_in_until_they_are_shut_out(tmp_path):
    old = {"code": "123456", "key": "k" * 43, "seats": {}, "version": 1}
    (tmp_path / FILE).write_text(json.dumps(old))
    Access(tmp_path)
    access = Access(tmp_path)
    assert (access.code, access.rights(old["key"])) == ("123456", Rights.CONTROL)
    access.shut_out(access.devices[0].id)
    assert access.rights(old["key"]) == Rights.VISITOR


def test_an_installed_box_takes_nobody_for_its_owner_by_their_address(serve):
    box = serve(prelude=INSTALLED)
    assert box.ask("GET", "/api/v1/family")[0] == 401
    assert box.post("volume", {"percent": 5})[0] == 401
    with pytest.raises(catbox.Refusal, match="Make a key on its Devices page"):
        next(catbox.watch(box.url))


def test_a_program_watches_with_a_key(serve):
    box = serve(QUICK, ("play", "--bots"), prelude=INSTALLED)
    key = box.post("devices", {"do": "make_key"}, key=box.own_key)[1]["key"]
    with closing(catbox.watch(box.url, key=key, from_start=True)) as events:
        assert next(events)["type"] == "game_started"
    command = [sys.executable, "-m", "catbox", "watch", box.url, "--key", key, "--from-start"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        assert "game_started" in watcher.stdout.readline()
        watcher.kill()


def test_a_parent_lets_a_tv_in_and_shuts_it_out(serve, visit):
    from playwright.sync_api import expect

    box = serve()
    box.command("sit", seat="cat", name="Gran")
    tv = visit(f"{box.network_url}/tv", TV)
    expect(tv.locator("#knock")).to_have_text(re.compile(r"\d{4}"))
    assert_accessible(tv)
    phone = visit(f"{box.network_url}/devices#code={box.code}")
    fill(phone.get_by_label("four digits"), tv.locator("#knock").inner_text())
    tap(phone.get_by_role("button", name="Let it watch"))
    expect(tv.get_by_text("Gran").first).to_be_visible()
    assert_accessible(phone)

    tap(phone.locator(".device", has_text="May watch").get_by_role("button"))
    tap(phone.get_by_role("dialog").get_by_role("button", name="Shut out"))
    expect(tv.locator("#knock")).to_be_visible()
    assert "Gran" not in tv.content()
