"""What the host may ask of the guest. These act and report; the host does the judging."""

import ctypes
import json
import os
import select
import signal
import subprocess
import sys
import time
import tty
from array import array
from pathlib import Path

from header import PINS, put, rattle
from log import PATIENCE, Log
from shell import sh

FREEZE = 0.2  # seconds
ONE = r"(?i)\bone!"
CATS_VERDICT = r"caught (a mouse|\w+ mice)|missed|may have been there"
PTRACE_SEIZE, PTRACE_INTERRUPT = 0x4206, 0x4207
PIDFD_GETFD = 438

_log = Log()
_ears, _mouths = [], []


def _box():
    return int(sh("systemctl show --value --property=MainPID catbox"))


def hear(pattern, patience=PATIENCE):
    return _log.until(pattern, patience).string


def forget_what_was_said():
    _log.pass_over_all()


def said():
    return "".join(_log.lines)


def start_afresh(settings):
    sh("systemctl stop catbox; rm -rf /var/lib/catbox/*")
    for name in PINS:
        put(name, False)
    Path("/etc/catbox/catbox.toml").write_text(settings)
    _log.pass_over_all()
    sh("sync; systemctl start catbox")


def sit_down(mice, prompt=None):
    """Mice on the mat, then a tap of the bowl."""
    if prompt:
        hear(prompt)
    for mouse in mice:
        put(mouse, True)
    time.sleep(0.5)
    put("bowl", True)
    hear("Let's play")
    put("bowl", False)


def throw(steps, jumpy=None, flooded=None, lost=None):
    """After "One", take the steps 2 ms apart: a mouse flees, the bowl lands, or the box freezes.

    The `jumpy` mouse leaves as soon as the die shows. The `flooded` one rattles in the freeze,
    and the `lost` one's edges never reach the box.
    """
    box, moves, thaw = _box(), {}, None
    die = _log.until(r"The die is (\w+)")[1]
    if jumpy:
        moves[jumpy] = put(jumpy, False)
    hear(ONE)
    time.sleep(0.6)
    for step in steps:
        if step == "freeze":
            os.kill(box, signal.SIGSTOP)
            thaw = time.monotonic() + FREEZE
            if flooded:
                rattle(flooded, True, 600)
        elif step == lost or step not in (die, jumpy):
            moves[step] = put(step, step == "bowl")
            rattle(step, step == "bowl", 2)
        time.sleep(0.002)
    if lost:
        _take_edges(box, lost)
    if thaw:
        assert Path(f"/proc/{box}/stat").read_text().split()[2] == "T", "the box was not frozen"
        time.sleep(max(thaw - time.monotonic(), 0))
        os.kill(box, signal.SIGCONT)
    hear(CATS_VERDICT)
    for name in moves:
        put(name, name != "bowl")
    return {"die": die, "jumpy": jumpy, "moves": moves}


def throw_with_a_look(fates):
    """On both sensors. A mouse "flees", "stays", or is "trapped" after leaving its inner one."""
    die = _log.until(r"The die is (\w+)")[1]
    running = [mouse for mouse, fate in fates.items() if fate != "stays" and mouse != die]
    fleeing = [mouse for mouse in running if fates[mouse] == "flees"]
    hear(ONE)
    time.sleep(0.5)
    for sensor, on, mice in (
        ("_outer", True, running),
        ("", False, running),
        ("_outer", False, fleeing),
    ):
        for mouse in mice:
            put(mouse + sensor, on)
            rattle(mouse + sensor, on, 2)
        time.sleep(0.02)
    put("bowl", True)
    rattle("bowl", True, 2)
    hear(CATS_VERDICT)
    put("bowl", False)
    for mouse in running:
        put(f"{mouse}_outer", False)
        put(mouse, True)
    return die


def _take_edges(box, name):
    """gpio-sim loses nothing, so empty the line's queue behind the box's back."""
    files = Path(f"/proc/{box}/fdinfo").iterdir()
    (theirs,) = (f for f in files if f"gpio-line:\t{PINS[name]}\n" in f.read_text())
    process = os.pidfd_open(box)
    ours = ctypes.CDLL(None).syscall(PIDFD_GETFD, process, int(theirs.name), 0)
    while select.select([ours], [], [], 0)[0]:
        os.read(ours, 48 * 1024)
    os.close(ours)
    os.close(process)


def teach(command):
    """Run `catbox setup`, and do as it asks. The red mouse is on the pins meant for blue."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, shell=True, stdin=pipe, stdout=pipe, text=True) as setup:
        print(file=setup.stdin, flush=True)
        for line in setup.stdout:
            moves = [("blue", True)] if "Put the mouse" in line else []
            if "Slide it" in line:
                moves = [("blue_outer", True), ("blue", False), ("blue_outer", False)]
            for name, on in moves:
                put(name, on)
                rattle(name, on, 2)
                time.sleep(0.3)
    return setup.returncode


def press(button, seconds):
    put(button, True)
    time.sleep(seconds)
    put(button, False)
    time.sleep(0.1)


def hold(name):
    put(name, True)


def hang():
    """Stop the judging thread alone, and wait for something to kill the process."""
    box, libc = _box(), ctypes.CDLL(None)
    began = time.monotonic()
    for request in (PTRACE_SEIZE, PTRACE_INTERRUPT):
        assert libc.ptrace(request, box, None, None) == 0
    while os.WIFSTOPPED(os.waitpid(box, 0)[1]):
        pass
    return time.monotonic() - began


def listen():
    ear = [sys.executable, Path(__file__).with_name("ear.py")]
    _ears.append(subprocess.Popen(ear, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
    assert _ears[-1].stdout.readline() == "listening\n"


def ones_heard():
    return json.loads(_ears.pop().communicate()[0])


def plug(product):
    """A USB serial gadget on a simulated bus: the kernel meets it as it would a real one."""
    sh(f"""modprobe dummy_hcd; modprobe g_serial 'iProduct="{product}"'""")
    sh("until [ -e /dev/serial/by-id/* ]; do sleep 0.1; done")


def pull():
    sh("rmmod g_serial; while [ -e /dev/ttyACM0 ]; do sleep 0.1; done")


def plug_speaker():
    """QEMU's USB speaker, under the real snd-usb-audio."""
    sh("modprobe uhci_hcd; until ls /proc/asound/*/usbid; do sleep 0.1; done")


def pull_speaker():
    sh("rmmod uhci_hcd")


def playing_on():
    """The name of each card that has a stream running."""
    streams = Path("/proc/asound").glob("card[0-9]*/pcm*p/sub*/status")
    running = (stream.parents[2] for stream in streams if "RUNNING" in stream.read_text())
    return [(card / "id").read_text().strip() for card in running]


def loudest(seconds):
    """Listen to the loopback card until it sounds, and then for so long. Gives the peak."""
    command = "timeout 120 arecord -q -D hw:Loopback,1 -f S16_LE -r 16000 -t raw"
    with subprocess.Popen(command.split(), stdout=subprocess.PIPE) as ear:
        while (sound := ear.stdout.read(3200)) and not any(sound):
            pass
        sound += ear.stdout.read(32_000 * seconds)
        ear.terminate()
    return max(array("h", sound), default=0)


def read_display(until, seconds):
    """What the gadget receives, up to some text or for so long."""
    port, received = os.open("/dev/ttyGS0", os.O_RDWR | os.O_NOCTTY), b""
    try:
        tty.setraw(port)
        deadline = time.monotonic() + seconds
        while until.encode() not in received and (left := deadline - time.monotonic()) > 0:
            if select.select([port], [], [], left)[0]:
                received += os.read(port, 4096)
    finally:
        os.close(port)
    return received.decode("latin-1")


def plug_microphone(rate):
    from mouth import Mouth

    _mouths.append(Mouth(rate))


def pull_microphone():
    _mouths.pop().close()


def call_aloud(numbers, steps):
    """The Cat calls the numbers into the microphone, and on the last the steps are taken."""
    (mouth,) = _mouths
    die, moves = _log.until(r"The die is (\w+)")[1], {}

    def race():
        for step in steps:
            if step != die:
                moves[step] = put(step, step == "bowl")
                time.sleep(0.002)

    mouth.wait_until_listened_to()
    stream = Path("/proc/asound/Loopback/pcm0c/sub0/hw_params").read_text()
    time.sleep(3)  # the box does not listen while it speaks
    for number in numbers[:-1]:
        mouth.say(f"call_{number}")
    began = mouth.say(f"call_{numbers[-1]}", race)
    hear(CATS_VERDICT if numbers[-1] == 1 else r"(?i)bowl")
    for name in moves:
        put(name, name != "bowl")
    return {"die": die, "jumpy": None, "moves": moves, "began": began, "stream": stream}
