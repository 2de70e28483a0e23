"""Debian for arm64 in a folder, with the `pi` extra installed by its own pip under emulation."""

import hashlib
import os
import shutil
import ssl
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = PROJECT / "build" / "arm"
PYTHONS = {"bookworm": "python3.11", "trixie": "python3.13"}
VENV = "/opt/catbox"
OPTIONAL = "/opt/optional"  # apart from the rest, being too large for a RAM disk
CONSTRAINTS, PINNED = PROJECT / "catbox/system/constraints.txt", "/constraints.txt"
PIP = f"python -m pip install --constraint {PINNED} --no-compile --prefer-binary"

# Of what every Debian has. apt needs libstdc++, and wheels count on it.
SYSTEM = ("base-files", "coreutils", "dash", "libc-bin", "libstdc++6", "tzdata", "python3")
# Of what the installer fetches. There is no compiler, so every library must have a wheel.
FOR_BUILDING = ("python3-venv", "alsa-utils")
FOR_BOOTING = {"bookworm": (), "trixie": ("linux-image-arm64", "kmod", "mount")}
# Bookworm's own QEMU has no Pi 4.
TOOLS = ("qemu-user", "qemu-system-arm", "device-tree-compiler", "cpio", "kmod")


def run(*command, **how):
    return subprocess.run(command, check=True, stdin=subprocess.DEVNULL, **how)


def once(name, version, build):
    """Build, unless `name` was last built from the same `version`."""
    stamp, digest = CACHE / f"{name}.stamp", hashlib.sha256(repr(version).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        CACHE.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        build()
        stamp.write_text(digest)
    return digest


def unpack(name, suite, architecture, packages):
    script = HERE / "unpack.sh"
    command = ("unshare", "--mount", script, CACHE / name, suite, architecture, *packages)
    return once(name, (script.read_text(), suite, packages), lambda: run(*command))


@cache
def _native(suite):
    name = f"{suite}-amd64"
    unpack(name, suite, "amd64", (PYTHONS[suite], *(TOOLS if suite == "trixie" else ())))
    return CACHE / name


def tool(name, suite="trixie"):
    """The start of a command that runs one of a suite's programs here, at full speed."""
    libraries = _native(suite) / "usr/lib/x86_64-linux-gnu"
    loader = libraries / "ld-linux-x86-64.so.2"
    return (loader, "--library-path", libraries, _native(suite) / "usr/bin" / name)


class Root:
    def __init__(self, suite):
        self.suite, self.folder = suite, CACHE / suite

    def __truediv__(self, path):
        return self.folder / path.lstrip("/")

    def sh(self, line):
        """Run a line on the emulated processor, and give its standard output."""
        given = {key: value for key, value in os.environ.items() if key.lower().endswith("_proxy")}
        given |= {"PATH": f"{VENV}/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"}
        given |= {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        qemu = _native("trixie") / "usr/bin/qemu-aarch64"
        done = subprocess.run(
            (HERE / "enter.sh", qemu, self.folder, "sh", "-ec", line),
            env=given,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout

    def install(self):
        """The extra is installed afresh when its packages change, and catbox itself every time."""
        packages = (*SYSTEM, *FOR_BUILDING, *FOR_BOOTING[self.suite])
        system = unpack(self.suite, self.suite, "arm64", packages)
        for file in ("/etc/hosts", "/etc/resolv.conf"):
            shutil.copy(file, self / file)
        trusted = os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
        (self / "/etc/ssl/certs").mkdir(parents=True, exist_ok=True)
        shutil.copy(trusted, self / "/etc/ssl/certs/ca-certificates.crt")

        wheel = self._wheel = self._build_wheel()
        shutil.copy(CONSTRAINTS, self / PINNED)
        version = (system, _requirements("pi"), CONSTRAINTS.read_text())
        self._version = once(f"{self.suite}-extra", version, lambda: self._extra(wheel))
        self.sh(f"python -m pip install --no-compile --no-deps --force-reinstall {wheel}")
        self._compile(VENV)
        return self

    def add_optional(self):
        """What the installer adds on 64 bits."""
        extras = "listen,voice"

        def build():
            pip = f"{PIP} --prefix {OPTIONAL}"
            self.sh(f"rm -rf {OPTIONAL}; {pip} '{self._wheel}[{extras}]'")

        once(f"{self.suite}-optional", (self._version, _requirements(extras)), build)

    def _extra(self, wheel):
        self._compile(f"/usr/lib/{PYTHONS[self.suite]}")
        self.sh(f"/usr/bin/python3 -m venv --clear --without-pip {VENV}")
        (pip,) = (self / "/usr/share/python-wheels").glob("pip-*.whl")
        shutil.unpack_archive(pip, self / f"{VENV}/lib/{PYTHONS[self.suite]}/site-packages", "zip")
        self._compile(VENV)
        self.sh(f"{PIP} '{wheel}[pi]'")

    def _build_wheel(self):
        shutil.rmtree(self / "/wheel", ignore_errors=True)
        pip = (sys.executable, "-m", "pip", "--quiet")
        run(*pip, "wheel", "--no-deps", "--wheel-dir", self / "/wheel", PROJECT)
        (wheel,) = (self / "/wheel").iterdir()
        return f"/wheel/{wheel.name}"

    def _compile(self, path):
        """Byte code is the same on every processor, and slow to make under emulation."""
        python = tool(PYTHONS[self.suite], self.suite)
        home = {"PYTHONHOME": str(_native(self.suite) / "usr")}
        run(*python, "-m", "compileall", "-qq", "-d", path, self / path, env=home)


def _requirements(extras):
    """Every package that catbox names, with these extras."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    wanted, found = [f"catbox[{extras}]"], set(project["dependencies"])
    for requirement in wanted:
        if requirement.startswith("catbox["):
            for extra in requirement.removeprefix("catbox[").removesuffix("]").split(","):
                wanted += project["optional-dependencies"][extra]
        else:
            found.add(requirement)
    return sorted(found)
