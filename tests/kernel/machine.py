"""QEMU with no network, and the line to the agent inside it."""

import json
import os
import socket
import subprocess

from tests.kernel.card import CACHE, base, run

WORKER = os.environ.get("PYTEST_XDIST_WORKER", "guest")
CONSOLE = CACHE / f"{WORKER}.log"
PATIENCE = 900  # seconds for any one request


class Machine:
    def __init__(self, image):
        self.disk = CACHE / f"{WORKER}.img"
        run("cp", "--reflink=auto", "--sparse=always", image, self.disk)
        (self.kernel,) = (base() / "/boot").glob("vmlinuz-*")
        (self.initrd,) = (base() / "/boot").glob("initrd.img-*")
        self.qemu = None
        CONSOLE.unlink(missing_ok=True)

    @property
    def running(self):
        return self.qemu is not None and self.qemu.poll() is None

    def power_on(self):
        ours, theirs = socket.socketpair()
        # One emulated core and no KVM: the same on every machine, and harsher than any Pi.
        options = {
            "-accel": "tcg",
            "-cpu": "Nehalem",
            "-icount": "shift=0",
            "-m": "1024",
            "-nic": "none",
            "-display": "none",
            "-kernel": self.kernel,
            "-initrd": self.initrd,
            "-append": "root=/dev/vda rw console=ttyS0 quiet mitigations=off preempt=full "
            "tsc=reliable no_timer_check panic=-1 systemd.journald.forward_to_console=0 "
            "modprobe.blacklist=uhci_hcd",  # the speaker's bus stays dark until it is wanted
            "-audiodev": "none,id=air",
            "-drive": f"file={self.disk},format=raw,if=virtio,cache=unsafe",
        }
        self.qemu = subprocess.Popen(
            [
                *("qemu-system-x86_64", "-nodefaults", "-no-reboot"),
                *(word for option in options.items() for word in option),
                *("-chardev", f"file,id=console,path={CONSOLE},append=on"),
                *("-serial", "chardev:console"),
                *("-chardev", f"socket,id=agent,fd={theirs.fileno()}"),
                *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent,name=rig"),
                *("-device", "piix3-usb-uhci", "-device", "usb-audio,audiodev=air"),
            ],
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
        )
        theirs.close()
        ours.settimeout(PATIENCE)
        self._line = ours.makefile("rw")
        ours.close()
        return self._answer()

    def cut_power(self):
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()
            self._line.close()

    def do(self, act, **given):
        """Have the agent do one of the things in guest/acts.py, and give what it saw."""
        print(json.dumps([act, given]), file=self._line, flush=True)
        return self._answer()

    def sh(self, line):
        return self.do("sh", line=line)

    def _answer(self):
        line = self._line.readline()
        assert line, f"The guest stopped. Its console is in {CONSOLE}."
        answer, trouble = json.loads(line)
        assert trouble is None, trouble
        return answer
