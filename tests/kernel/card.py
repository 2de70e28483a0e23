"""The guest's "SD card": a Debian folder that the real installer runs in, and its disk image."""

import fcntl
import hashlib
import json
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from catbox.devices.pins.settings import DEFAULT_PINS

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = PROJECT / "build" / "kernel"
SOURCES = [HERE / "base.sh", PROJECT / "catbox", PROJECT / "pyproject.toml"]
CLONE = "/home/mum/catbox"
TOOLS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "mmdebstrap": "mmdebstrap",
    "mke2fs": "e2fsprogs",
    "mcopy": "mtools",
    "dpkg-scanpackages": "dpkg-dev",
}
STOCK_BOOT = "dtparam=audio=on\n#dtparam=spi=on\n\n[cm4]\notg_mode=1\n"
NO_BYTECODE = shutil.ignore_patterns("__pycache__")
# Private mounts, and no process outlives the command.
APART = ("unshare", "--mount", "--pid", "--kill-child", "--mount-proc")


def run(*command):
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


@contextmanager
def alone(name):
    """One worker at a time."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def fetch_tools():
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-oDPkg::Lock::Timeout=300")
    with alone("tools"):
        if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
            run(*apt, "update")
            run(*apt, "install", "--no-install-recommends", *missing)


def fingerprint(sources):
    files = (file for path in sources for file in sorted([path, *path.rglob("*")]))
    kept = (file for file in files if file.is_file() and "__pycache__" not in file.parts)
    return hashlib.sha256(b"".join(map(Path.read_bytes, kept))).hexdigest()


def once(name, sources, build):
    """Build, unless that was last done from the same files."""
    stamp = CACHE / f"{name}.stamp"
    with alone(name):
        version = fingerprint(sources)
        if not stamp.exists() or stamp.read_text() != version:
            stamp.unlink(missing_ok=True)
            build()
            stamp.write_text(version)


def base():
    """Plain Debian, built once for each version of base.sh."""
    script = HERE / "base.sh"
    once("base", [script], lambda: run(*APART, script, CACHE))
    return Card(CACHE / "base")


def installed():
    """Debian, once the real installer has run on it."""

    card = Card(CACHE / "installed")

    def install():
        card.add_clone()
        (CACHE / "install.log").write_text(card.sh(f"{CLONE}/systemd/install.sh --yes"))

    def begin():
        base().copy("installed").prepare()
        # Settings that name lgpio have the installer fetch it too.
        card.write("/etc/catbox/catbox.toml", '[pins]\nbackend = "lgpio"\n')
        (CACHE / "installed.stamp").unlink(missing_ok=True)

    # Otherwise the last one is upgraded, which takes a fraction of the time.
    once("prepared", [HERE / "base.sh", PROJECT / "catbox/system/release.sh"], begin)
    once("installed", SOURCES, install)
    return card


def equipped():
    """The image of an installed card that has the rig on it too."""

    def build():
        card = installed().copy("equipped")
        card.add_rig("installed")
        card.become(image)

    image = CACHE / "equipped.img"
    once("equipped", [*SOURCES, HERE / "guest"], build)
    return image


class Card:
    def __init__(self, root):
        self.root = root

    def __truediv__(self, path):
        return self.root / path.lstrip("/")

    def copy(self, name):
        twin = Card(CACHE / name)
        twin.discard()
        run("cp", "-a", "--reflink=auto", self.root, twin.root)
        return twin

    def discard(self):
        run("rm", "-rf", "--one-file-system", self.root)

    def write(self, path, text):
        (self / path).parent.mkdir(parents=True, exist_ok=True)
        (self / path).write_text(text)

    def sh(self, line, status=0):
        """Run a line as root with the card as the root folder, and give all that it printed."""
        given = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"}
        given |= {
            key: value
            for key, value in os.environ.items()
            if key.lower().endswith("_proxy") or key.startswith("HF_HUB_")
        }
        given |= dict.fromkeys(("PIP_CERT", "SSL_CERT_FILE"), "/etc/host-certificates.pem")
        done = subprocess.run(
            (shutil.which(APART[0]), *APART[1:], "--root", self.root, "bash", "-ec", line),
            env=given,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, f"{line}\n{done.stdout}"
        return done.stdout

    def prepare(self):
        """As a parent leaves it before installing by hand: with a login and a config.txt."""
        self.sh("useradd --create-home mum")
        self.write("/etc/sudoers.d/mum", "mum ALL=(ALL) NOPASSWD: ALL\n")
        self.write("/etc/hosts", "127.0.0.1 localhost catbox\n")
        self.write("/boot/firmware/config.txt", STOCK_BOOT)
        self.trust_the_host()

    def trust_the_host(self):
        trusted = os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
        shutil.copy(trusted, self / "/etc/host-certificates.pem")

    def add_clone(self):
        shutil.rmtree(self / CLONE, ignore_errors=True)
        shutil.copytree(PROJECT / "catbox", self / f"{CLONE}/catbox", ignore=NO_BYTECODE)
        for file in ("pyproject.toml", "README.md", ".gitignore", "systemd"):
            shutil.copy(PROJECT / file, self / CLONE, follow_symlinks=False)

    def add_rig(self, kind):
        shutil.copytree(HERE / "guest", self / "/rig", dirs_exist_ok=True)
        self.write("/rig/pins.json", json.dumps(dict(DEFAULT_PINS)))
        self.sh(f"sh /rig/equip.sh {kind}")

    def become(self, image):
        image.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-d", self.root, image, "5G")
        self.discard()
