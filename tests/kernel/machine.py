"""QEMU with no network, and the line to the agent inside it."""

import json
import socket
import subprocess

from tests.kernel.card import base, run

PATIENCE = 3000  # seconds for any one request


class Machine:
    _last = None  # one guest runs at a time

    def __init__(self, image, boot_partition=None):
        self.disk, self.console = image.with_suffix(".disk"), image.with_suffix(".log")
        self.boot_partition = boot_partition
        run("cp", "--reflink=auto", "--sparse=always", image, self.disk)
        (self.kernel,) = (base() / "/boot").glob("vmlinuz-*")
        (self.initrd,) = (base() / "/boot").glob("initrd.img-*")
        self.qemu = None
        self.console.unlink(missing_ok=True)

    @property
    def running(self):
        return self.qemu is not None and self.qemu.poll() is None

    def power_on(self):
        if Machine._last:
            Machine._last.cut_power()
        Machine._last = self
        card = self.boot_partition
        disks = [self.disk, *([card.image] if card else [])]
        drives = (f"file={disk},format=raw,if=virtio,cache=unsafe" for disk in disks)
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
            f"net.ifnames=0 {card.kernel_options() if card else ''} "
            "modprobe.blacklist=uhci_hcd",  # the speaker's bus stays dark until it is wanted
            "-audiodev": "none,id=air",
        }
        self.qemu = subprocess.Popen(
            [
                *("qemu-system-x86_64", "-nodefaults", "-no-reboot"),
                *(word for option in options.items() for word in option),
                *(word for drive in drives for word in ("-drive", drive)),
                *("-chardev", f"file,id=console,path={self.console},append=on"),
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

    def last_words(self):
        """Wait for the guest to stop by itself, and give the end of its console."""
        assert self.qemu.wait(PATIENCE) == 0
        return self.console.read_text().rstrip().rpartition("] ")[2]

    def do(self, act, **given):
        """Have the agent do one of the things in guest/acts.py, and give what it saw."""
        print(json.dumps([act, given]), file=self._line, flush=True)
        return self._answer()

    def sh(self, line):
        return self.do("sh", line=line)

    def _answer(self):
        line = self._line.readline()
        assert line, f"The guest stopped. Its console is in {self.console}."
        answer, trouble = json.loads(line)
        assert trouble is None, trouble
        return answer
