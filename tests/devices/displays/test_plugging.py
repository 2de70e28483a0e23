"""Displays come, go and stall on real ptys, and we read what a person would."""

import errno
import os
import re
import threading
from pathlib import Path

import pytest
from serial import Serial

from catbox.core.cues import Board, Row
from catbox.core.time import SECOND
from catbox.devices.displays.settings import DisplaySettings
from tests.devices.displays.screens import (
    Cd5220,
    HomeMade,
    MatrixOrbital,
    Screen,
    SerLcd,
    eventually,
)
from tests.devices.displays.usb import board

ADAFRUIT = {"usb_id": "239a:0001", "product": "Adafruit Industries"}
PICO = {"usb_id": "2e8a:0005", "product": "catbox display 16x8"}
EVERY_KIND = [
    ("adafruit", MatrixOrbital, 16, 2, 9600),
    ("adafruit", MatrixOrbital, 20, 4, 9600),
    ("matrix_orbital", MatrixOrbital, 20, 4, 19200),
    ("serlcd", SerLcd, 16, 2, 9600),
    ("serlcd", SerLcd, 20, 4, 9600),
    ("cd5220", Cd5220, 20, 2, 9600),
    ("line", HomeMade, 20, 4, 115200),
]
TWO = ("Mum", "Dad")


@pytest.fixture(params=EVERY_KIND, ids=lambda kind: f"{kind[0]}-{kind[2]}x{kind[3]}")
def any_display(request, usb, open_hub):
    kind, emulator, columns, rows, baud = request.param
    screen = usb.plug(emulator, "ttyUSB0", columns, rows)
    return open_hub(DisplaySettings(kind, str(screen.path), columns, rows)), screen, baud


def reads(screen, text):
    eventually(lambda: screen.text == text)


def test_every_kind_shows_scores_then_a_call_and_is_left_blank(any_display):
    hub, screen, baud = any_display
    hub.show(board(players=TWO))
    reads(screen, "Throw 1 Mum 100 Dad 105")
    assert screen.lines[0] == "Throw 1"
    assert screen.baud == baud
    hub.show(board("ONE!", TWO, urgent=True))
    reads(screen, "ONE! Mum 100 Dad 105")
    hub.output.close()
    reads(screen, "")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a|-", "a/-"),
        ("a\xfeP", "athP"),
        ("a\x08\x1b@\r\nb", "a@ b"),
        ("a\uff5c+", "a/+"),  # a wide bar, which becomes a plain one as accents come off
        ("\\~a", "/-a"),
        ("Zoë", "Zoe"),
        ("猫", "Mao"),
        ("🐭", "Red"),
    ],
)
def test_no_name_carries_a_command(any_display, name, shown):
    hub, screen, _ = any_display
    hub.show(Board(f"{name} wins", (Row(name, "red", 90),), urgent=True))
    reads(screen, f"{shown} wins {shown} 90")
    assert screen.faults == []


def test_seven_players_fit_on_20x4_while_they_page_on_16x2(usb, open_hub):
    small = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    large = usb.plug(MatrixOrbital, "ttyUSB0", 20, 4, usb_id="1b3d:0158", product="LK204-25-USB")
    hub = open_hub()
    hub.show(board())
    for page in ("cat 100 red 105", "yel 110 gre 115", "blu 120 pur 125", "whi 130") * 2:
        reads(small, f"Throw 1 {page}")
        hub.wait(2 * SECOND)
    eventually(lambda: "white" in large.text)
    assert large.lines == [
        "Throw 1   cat   100",
        "red   105 yello 110",
        "green 115 blue  120",
        "purpl 125 white 130",
    ]


def test_plugged_in_late_and_again_it_shows_the_scores_within_two_seconds(usb, open_hub):
    hub = open_hub()
    for throw, name in enumerate(("ttyACM0", "ttyACM0", "ttyACM1")):
        hub.show(board(f"Throw {throw}", TWO))
        hub.wait(60 * SECOND + 1)
        screen = usb.plug(HomeMade, name, 16, 8, **PICO)
        hub.wait(1 * SECOND)  # and a second is left for the port
        reads(screen, f"Throw {throw} Mum 100 Dad 105")
        screen.pull()
    assert hub.notices == []


def test_a_display_that_is_swapped_between_two_glances_is_found(usb, open_hub):
    first = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    hub = open_hub()
    reads(first, "catbox")
    first.pull()
    second = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    hub.run_until(lambda: second.text == "catbox")


def test_a_configured_port_is_awaited_outside_dev(tmp_path, open_hub):
    hub = open_hub(DisplaySettings("cd5220", str(tmp_path / "by-id")))
    hub.wait(60 * SECOND)
    screen = Cd5220(tmp_path / "by-id", 20, 2)
    try:
        hub.wait(1 * SECOND)
        reads(screen, "catbox")
    finally:
        screen.pull()


def test_a_stalled_display_holds_nothing_up_and_shows_nothing_stale(usb, open_hub):
    stalled = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    well = usb.plug(HomeMade, "ttyACM1", 16, 8, **PICO)
    hub = open_hub()
    reads(stalled, "catbox")
    stalled.stall()
    for number in range(2, 13):
        hub.show(board(str(number), TWO, urgent=True))
        eventually(lambda number=number: well.call == str(number))
    hub.show(board("Throw 2", TWO))
    [notice] = eventually(lambda: hub.notices)
    assert "stopped listening" in notice
    stalled.recover()
    reads(stalled, "Throw 2 Mum 100 Dad 105")
    assert not any(lines[0].strip().isdigit() for lines in stalled.history)


def test_a_display_that_stalls_in_the_middle_of_a_write_is_named_too(usb, open_hub, monkeypatch):
    screen = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    hub, write = open_hub(), Serial.write
    reads(screen, "catbox")

    def stall_first(port, data):
        monkeypatch.setattr(Serial, "write", write)
        screen.stall()
        return write(port, data)

    monkeypatch.setattr(Serial, "write", stall_first)
    hub.show(board("Throw 2", TWO))
    [notice] = eventually(lambda: hub.notices)
    assert "stopped listening" in notice
    screen.recover()
    reads(screen, "Throw 2 Mum 100 Dad 105")


def test_closing_does_not_wait_for_a_port_that_will_not_close(usb, open_hub, monkeypatch):
    stuck = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    well = usb.plug(HomeMade, "ttyACM1", 16, 8, **PICO)
    hub, let_go, close = open_hub(), threading.Event(), Serial.close
    reads(stuck, "catbox")
    reads(well, "catbox")

    def slow_close(port):
        if port.port == os.path.realpath(stuck.path):
            let_go.wait()
        close(port)

    monkeypatch.setattr(Serial, "close", slow_close)
    stuck.stall()
    try:
        hub.output.close()
        reads(well, "")
    finally:
        let_go.set()


def test_a_screen_that_lost_its_text_is_mended(usb, open_hub):
    screen = usb.plug(SerLcd, "ttyUSB0")
    open_hub(DisplaySettings("serlcd", str(screen.path)))
    reads(screen, "catbox")
    screen.clear()
    screen.history.clear()
    reads(screen, "catbox")


def test_strangers_are_never_opened(usb, open_hub):
    strangers = [
        usb.plug(Screen, "ttyUSB0", usb_id="1a86:7523", product="USB Serial"),  # a 3D printer
        usb.plug(Screen, "ttyACM0", usb_id="2e8a:0005", product="Board in FS mode"),
        usb.plug(Screen, "ttyACM1", usb_id="239a:0001", product="CDC Bootloader"),
        usb.plug(Screen, "ttyUSB1", usb_id="1b3d:0163", product="GLK19264-7T-1U-USB"),
        usb.plug(Screen, "ttyACM2", **ADAFRUIT),  # known, but switched off
    ]
    ours = usb.plug(HomeMade, "ttyACM3", 16, 8, **PICO)
    hub = open_hub(DisplaySettings("off", str(strangers[-1].path)))
    hub.show(board(players=TWO))
    reads(ours, "Throw 1 Mum 100 Dad 105")
    hub.output.close()
    reads(ours, "")
    assert {(screen.received, screen.baud) for screen in strangers} == {(b"", 38400)}


def test_a_stranger_that_takes_over_a_displays_name_is_not_written_to(usb, open_hub):
    display = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    hub = open_hub()
    reads(display, "catbox")
    display.pull()
    stranger = usb.plug(Screen, "ttyACM0")
    witness = usb.plug(HomeMade, "ttyACM1", 16, 8, **PICO)
    hub.run_until(lambda: witness.received.count(b"show") >= 2)
    assert (stranger.received, stranger.baud) == (b"", 38400)


def test_usb_is_not_searched_while_nothing_is_plugged(usb, open_hub):
    hub = open_hub()
    hub.wait(2 * SECOND)
    searches = usb.searches
    hub.wait(600 * SECOND)
    assert usb.searches == searches > 0


def test_a_port_in_use_is_explained_once_and_taken_when_free(usb, open_hub):
    screen = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT)
    with Serial(str(screen.path), exclusive=True):
        hub = open_hub()
        hub.run_until(lambda: hub.now > 30 * SECOND and hub.notices)
    hub.run_until(lambda: screen.text == "catbox")
    [notice] = hub.notices
    assert "in use" in notice


def test_a_port_that_this_user_may_not_open_names_the_group(usb, open_hub, monkeypatch):
    screen, real_open = usb.plug(MatrixOrbital, "ttyACM0", **ADAFRUIT), os.open

    def as_a_user(path, *more, **named):
        if path == os.path.realpath(screen.path):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *more, **named)

    monkeypatch.setattr(os, "open", as_a_user)
    hub = open_hub()
    hub.run_until(lambda: hub.notices)
    assert "dialout" in hub.notices[0]


def test_a_file_given_as_a_port_is_left_as_it_was(tmp_path, open_hub):
    file = tmp_path / "notes"
    file.write_text("keep")
    hub = open_hub(DisplaySettings("serlcd", str(file)))
    hub.run_until(lambda: hub.notices)
    assert "will not open as a serial port" in hub.notices[0]
    assert file.read_text() == "keep"


def test_the_manuals_example_lines_are_what_is_sent(usb, open_hub):
    manual = (Path(__file__).parents[3] / "docs/displays.md").read_bytes()
    examples = re.findall(rb"^(?:show|call|bye)\|.*", manual, re.MULTILINE)
    screen = usb.plug(HomeMade, "ttyACM0", product="catbox display 16x2")
    hub = open_hub()
    cues = board(players=TWO), board("ONE!", TWO, urgent=True), None
    for example, cue in zip(examples, cues, strict=True):
        hub.show(cue) if cue else hub.output.close()
        eventually(lambda example=example: example in screen.received.split(b"\n"))
