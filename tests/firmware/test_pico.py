"""The Pico's firmware, from USB bytes to lit pixels."""

import random
from binascii import crc32

import pytest

from catbox.devices.displays.finding import UsbPort
from catbox.devices.displays.hub import Displays
from tests.devices.displays.screens import eventually
from tests.devices.displays.usb import board
from tests.firmware.pico import MICROPYTHON, Pico

pytestmark = pytest.mark.skipif(
    not MICROPYTHON, reason="needs micropython on PATH or in CATBOX_MICROPYTHON"
)
WAITING, GONE = "=^.^= ...", "z Z =-.-="


@pytest.fixture
def pico(tmp_path):
    pico = Pico(tmp_path)
    yield pico
    pico.unplug()


def sealed(body):
    return b"%s|%08x\n" % (body, crc32(body))


def reads(pico, text):
    eventually(lambda: pico.text == text)


def test_catbox_knows_it_with_no_setting_and_draws_a_game_on_it(pico, tmp_path):
    reads(pico, WAITING)
    displays = Displays((), lambda: [UsbPort(pico.path, *pico.usb)], tmp_path)
    displays.open(pytest.fail)
    try:
        displays.show(board(), 0)
        displays.tick(0)
        eventually(lambda: "white" in pico.text)
        assert pico.lines == [
            "Throw 1",
            "cat         100",
            "red         105",
            "yellow      110",
            "green       115",
            "blue        120",
            "purple      125",
            "white       130",
        ]
        for call, scale in (("12", 6), ("ONE!", 4)):
            displays.show(board(call, ("Mum", "Dad"), urgent=True), 0)
            displays.tick(0)
            eventually(lambda call=call, scale=scale: pico.large(len(call), scale) == call)
        pico.skip(1500)
        reads(pico, "ONE! Mum 100 Dad 105")
    finally:
        displays.close()
    reads(pico, GONE)


def test_it_notices_silence_across_the_wrap_of_its_clock_then_rests_its_screen(pico):
    pico.send(sealed(b"show|Throw 1"))
    reads(pico, "Throw 1")
    pico.skip(3900)
    assert pico.text == "Throw 1"
    pico.skip(200)
    assert pico.text == GONE
    for _ in range(3):  # days on end
        pico.skip(400_000_000)
        assert pico.text == ""
    pico.send(sealed(b"show|Throw 2"))
    reads(pico, "Throw 2")


def test_a_repeated_line_keeps_it_awake(pico):
    for _ in range(3):
        pico.send(sealed(b"show|Throw 1"))
        pico.settle()
        pico.skip(3000)
        assert pico.text == "Throw 1"


def test_noise_and_half_lines_never_show(pico):
    pico.send(sealed(b"show|Throw 1"))
    reads(pico, "Throw 1")
    line, chance = sealed(b"show|Wrong"), random.Random(1)
    for cut in range(1, len(line) - 1):
        pico.send(line[:cut] + b"\n" + line[cut:])
        pico.send(line[:cut] + bytes([line[cut] ^ 1]) + line[cut + 1 :])
    for odd in (b"", b"call", b"dance|1", b"show|\xff\xfe", b"show|\x00"):
        pico.send(sealed(odd))
    pico.send(chance.randbytes(3000) + b"\x03\x04\n")
    pico.send(b"x" * 200_000 + line)  # more than all its memory
    pico.send(sealed(b"show|Throw 2"))
    reads(pico, "Throw 2")
    assert pico.seen <= {"", WAITING, "Throw 1", "Throw 2"}


def test_a_line_may_arrive_in_pieces_and_end_as_windows_ends_one(pico):
    line = sealed(b"show|Throw 1").replace(b"\n", b"\r\n")
    pico.send(line[:8])
    pico.settle()
    pico.send(line[8:])
    reads(pico, "Throw 1")


def test_too_much_text_is_cut_off(pico):
    pico.send(sealed(b"call|Not big" + b"|0123456789abcdefghij" * 10))
    eventually(lambda: pico.lines == ["0123456789abcdef"] * 8)


def test_it_outlives_a_loose_wire(pico, tmp_path):
    reads(pico, WAITING)
    (tmp_path / "loose").touch()
    pico.oled.lose_power()
    pico.send(sealed(b"show|Throw 1"))
    pico.settle()
    assert pico.text == ""
    (tmp_path / "loose").unlink()
    reads(pico, "Throw 1")


def test_bootsel_leads_back_to_the_prompt_and_ctrl_c_does_not(pico, tmp_path):
    pico.settle()
    assert (pico.at_prompt, pico.interrupt) == (False, -1)
    (tmp_path / "bootsel").touch()
    eventually(lambda: pico.at_prompt)
    assert pico.interrupt == 3
