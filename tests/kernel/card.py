"""The guest's "SD card": a Debian folder that the real installer runs in, and its disk image."""

import hashlib
import os
import shutil
import ssl
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = PROJECT / "build" / "kernel"
CLONE = "/home/mum/catbox"
TOOLS = {"qemu-system-x86_64": "qemu-system-x86", "mmdebstrap": "mmdebstrap", "mke2fs": "e2fsprogs"}
STOCK_BOOT = "dtparam=audio=on\n#dtparam=spi=on\n\n[cm4]\notg_mode=1\n"
# Private mounts, and no process outlives the command.
APART = ("unshare", "--mount", "--pid", "--kill-child", "--mount-proc")


def run(*command):
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


def fetch_tools():
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
        run(*apt, "update")
        run(*apt, "-o", "DPkg::Lock::Timeout=300", "install", "--no-install-recommends", *missing)


def base():
    """Plain Debian, built once for each version of base.sh."""
    script, stamp = HERE / "base.sh", CACHE / "base.stamp"
    version = hashlib.sha256(script.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != version:
        CACHE.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        run(*APART, script, CACHE)
        stamp.write_text(version)
    return Card(CACHE / "base")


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
        given |= {key: value for key, value in os.environ.items() if key.lower().endswith("_proxy")}
        done = subprocess.run(
            (shutil.which(APART[0]), *APART[1:], "--root", self.root, "bash", "-ec", line),
            env=given | {"PIP_CERT": "/etc/host-certificates.pem"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, f"{line}\n{done.stdout}"
        return done.stdout

    def prepare(self):
        """As a parent leaves it just before installing: a login, a config.txt and a clone."""
        self.sh("useradd --create-home mum")
        self.write("/etc/sudoers.d/mum", "mum ALL=(ALL) NOPASSWD: ALL\n")
        self.write("/etc/hosts", "127.0.0.1 localhost catbox\n")
        self.write("/boot/firmware/config.txt", STOCK_BOOT)
        trusted = os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
        shutil.copy(trusted, self / "/etc/host-certificates.pem")
        for folder in ("catbox", "systemd"):
            shutil.copytree(PROJECT / folder, self / f"{CLONE}/{folder}")
        for file in ("pyproject.toml", "README.md", ".gitignore"):
            shutil.copy(PROJECT / file, self / CLONE)

    def image(self):
        disk = CACHE / "disk.img"
        disk.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-d", self.root, disk, "3G")
        return disk
