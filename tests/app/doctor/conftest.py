"""A folder laid out as a healthy Pi with a simulated mat, for each test to spoil in its own way."""

import importlib.metadata
import re
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

import catbox
from catbox.app.doctor.examine import examine
from catbox.app.doctor.system import System, User
from catbox.devices.pins.settings import DEFAULT_PINS
from catbox.games.kitty.setup import checks
from catbox.games.kitty.setup.simulated_mat import Contact, SimulatedMat

CONFIG_TXT = (Path(catbox.__file__).parent / "system/config.txt").read_text()
CARDS = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi
                      vc4-hdmi
 2 [Speaker        ]: USB-Audio - USB Speaker
                      USB Speaker at usb-0000:01:00.0-1.1, full speed
"""


class Pi:
    def __init__(self, root):
        self.root = root
        self.user = User(4242, frozenset({root.stat().st_gid}))
        self.ports = []
        self.mat = SimulatedMat({name: Contact(pin) for name, pin in DEFAULT_PINS.items()})
        self.open_probe = lambda pins: nullcontext(self.mat.probe)
        self.be("4 Model B Rev 1.4")
        self.boot(CONFIG_TXT)
        self.settings("")
        self.put("/proc/sys/kernel/osrelease", "6.12.25+rpt-rpi-v8\n")
        self.put("/proc/asound/cards", CARDS)
        self.put("/proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        self.put("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.put("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
        self.put("/etc/group", f"gpio:x:{root.stat().st_gid}:\n")
        for device in ("gpiochip0", "spidev0.0", "snd/pcmC0D0p", "snd/pcmC1D0p", "snd/pcmC2D0p"):
            self.put(f"/dev/{device}")
        self.put("/var/lib/catbox/catbox.db").parent.chmod(0o770)
        for package in ("gpiod", "pyserial", "adafruit-circuitpython-neopixel-spi"):
            self.install(package)

    def put(self, name, text=""):
        path = self.root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o660)
        return path

    def remove(self, pattern):
        for path in self.root.glob(pattern.lstrip("/")):
            path.unlink()

    def be(self, model):
        self.put("/proc/device-tree/model", f"Raspberry Pi {model}\0")

    def boot(self, text):
        self.put("/boot/firmware/config.txt", text)

    def settings(self, text):
        self.config = self.put("/etc/catbox/catbox.toml", text)

    def install(self, package, version="2.2"):
        about = f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n"
        self.put(f"/site/{re.sub('[-.]', '_', package)}.dist-info/METADATA", about)
        importlib.metadata.MetadataPathFinder().invalidate_caches()

    def uninstall(self, package):
        shutil.rmtree(self.root / f"site/{package.replace('-', '_')}.dist-info")
        importlib.metadata.MetadataPathFinder().invalidate_caches()

    def findings(self):
        system = System(self.root, self.user, [str(self.root / "site")], self.ports)
        return list(examine(system, self.config, Path("/var/lib/catbox")))

    def troubles(self):
        """Each warning and failure as one line, which must have a cure."""
        found = [finding for finding in self.findings() if finding.status in ("warn", "fail")]
        assert all(finding.cure for finding in found)
        return [f"{one.status} {one.check}: {one.found} {one.cure}" for one in found]

    def trouble(self):
        (only,) = self.troubles()
        return only

    def says(self, check):
        return " ".join(f"{one.found} {one.cure}" for one in self.findings() if one.check == check)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.setattr(checks, "real_probe", lambda pins: pi.open_probe(pins))
    return pi
