"""Cables are pulled, programs hang and the power goes. The game carries on."""

from tests.kernel.play import UNFINISHED, begin, check_game, stored

MICE = ("red", "blue")
DISPLAY = "catbox display 20x4"


def throw(guest):
    return guest.do("throw", steps=["red", "bowl", "blue"])


def restarts(guest):
    return int(guest.sh("systemctl show --value -p NRestarts catbox"))


def test_a_display_is_plugged_pulled_and_plugged_again(guest):
    begin(guest, MICE)
    guest.do("plug", product=DISPLAY)
    truths = [throw(guest)]
    assert "show|" in guest.do("read_display", until="show|", seconds=2)
    truths.append(throw(guest))
    guest.do("pull")
    truths.append(throw(guest))
    check_game(guest, truths, MICE)
    guest.do("plug", product=DISPLAY)
    shown = guest.do("read_display", until="\n", seconds=15)
    guest.do("pull")
    assert all(str(score) in shown for score in stored(guest)["scores"].values()), shown
    assert restarts(guest) == 0


def test_a_serial_port_that_is_no_display_is_never_written_to(guest):
    guest.do("start_afresh", settings="")
    guest.do("plug", product="3D printer")
    received = guest.do("read_display", until="\n", seconds=10)
    guest.do("pull")
    assert received == ""


def test_the_watchdog_ends_a_hang_and_the_game_resumes(guest, figure):
    begin(guest, MICE)
    truths = [throw(guest)]
    guest.do("hear", pattern="The die is")
    figure(f"The watchdog ended a hang after {guest.do('hang'):.1f} s.")
    guest.do("sit_down", mice=MICE, prompt=UNFINISHED)
    truths += [throw(guest), throw(guest)]
    check_game(guest, truths, MICE)
    assert restarts(guest) == 1
    assert "Watchdog timeout" in guest.sh("journalctl -b -u catbox")
    assert "most recent call first" in guest.do("said"), "the log should show where it hung"


def test_a_power_cut_loses_no_throw_that_was_announced(guest):
    begin(guest, MICE)
    truths = [throw(guest), throw(guest)]
    guest.cut_power()
    guest.power_on()
    guest.do("sit_down", mice=MICE, prompt=UNFINISHED)
    truths.append(throw(guest))
    check_game(guest, truths, MICE)
