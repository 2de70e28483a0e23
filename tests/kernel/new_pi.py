"""A Pi as it is before its first boot, the FAT partition of its card, and a small internet."""

import shutil
import subprocess
import sys

from tests.kernel.card import CACHE, HERE, NO_BYTECODE, PROJECT, base, once, run
from tests.systemd.imager import write_card

DEBS = "espeak-ng fonts-dejavu-core fonts-wqy-microhei"


def internet():
    """What the installer fetches, but for the large extras, without which it must carry on."""
    folder = CACHE / "internet"

    def build():
        card = base().copy("fetching")
        card.trust_the_host()
        card.add_clone()
        card.sh(
            f"""mkdir -p /out/debs/partial; cd /home/mum/catbox
            apt-get install -qq -d --no-install-recommends -o Dir::Cache::archives=/out/debs {DEBS}
            python3 -m venv /pip
            /pip/bin/pip download -q -d /out/wheels -c catbox/system/constraints.txt '.[pi]'"""
        )
        shutil.rmtree(folder, ignore_errors=True)
        (card / "/out").rename(folder)
        card.discard()
        with (folder / "debs/Packages").open("w") as index:
            subprocess.run(
                ("dpkg-scanpackages", "."), cwd=folder / "debs", stdout=index, check=True
            )
        for file in (folder / "wheels").iterdir():
            project = folder / "simple" / file.name.partition("-")[0].replace("_", "-").lower()
            project.mkdir(parents=True, exist_ok=True)
            file.rename(project / file.name)

    wants = [
        HERE / "base.sh",
        PROJECT / "pyproject.toml",
        PROJECT / "catbox/system/constraints.txt",
    ]
    once("internet", wants, build)
    return folder


def root_partition():
    """Nothing of catbox is on it. The internet is down to begin with."""
    card = base().copy("new")
    shutil.copytree(internet(), card / "/rig/internet")
    card.write("/rig/off/internet", "")
    card.add_rig("new")
    card.become(image := CACHE / "new.img")
    return image


class BootPartition:
    """It begins as Imager leaves it."""

    def __init__(self, scratch):
        self._scratch, self.image = scratch, CACHE / "boot.img"
        self.folder = write_card(scratch / "bootfs")
        self._pack()

    def kernel_options(self):
        words = (self.folder / "cmdline.txt").read_text().split()
        return " ".join(word for word in words if word.startswith(("ds=", "cfg80211.")))

    def put_in_a_laptop(self, addition=""):
        """Run `catbox sd-card`, from a copy of catbox with some more lines in its __init__.py."""
        clone = self._scratch / "clone"
        for folder in (self.folder, clone):
            shutil.rmtree(folder, ignore_errors=True)
        self.folder.mkdir()
        run("mcopy", "-s", "-i", self.image, "::*", self.folder)
        shutil.copytree(PROJECT / "catbox", clone / "catbox", ignore=NO_BYTECODE)
        with (clone / "catbox/__init__.py").open("a") as file:
            file.write(addition)
        command = (sys.executable, "-m", "catbox", "sd-card", self.folder)
        said = subprocess.check_output(command, cwd=clone, text=True)
        self._pack()
        return said

    def _pack(self):
        self.image.unlink(missing_ok=True)
        run("mformat", "-C", "-F", "-T", str(2**20), "-v", "bootfs", "-i", self.image, "::")
        run("mcopy", "-s", "-i", self.image, *self.folder.iterdir(), "::")
