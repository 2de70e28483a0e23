"""A Pi under QEMU, with Debian's kernel, that runs guest/survey.py from a RAM disk."""

import json
import os
import shutil
import subprocess

from tests.arm.roots import CACHE, HERE, run, tool

TREES = {"raspi3b": "bcm2837-rpi-3-b.dtb", "raspi4b": "bcm2711-rpi-4-b.dtb"}
UARTS = {"raspi3b": "0x3f201000", "raspi4b": "0xfe201000"}
SPI = "/soc/spi@7e204000"
# A Pi 3 has 1 GB, and unpacking is slow.
LEFT_OUT = (
    "boot", "wheel", "tmp/", "root/", "var/", "opt/optional", "usr/include", "usr/libexec",
    "usr/lib/gcc", "usr/lib/modules", "usr/lib/linux-image", "usr/bin/aarch64-", "usr/share/doc",
    "usr/share/locale", "usr/share/man", "usr/share/perl", "usr/lib/systemd", "usr/lib/udev",
    *(f"usr/lib/aarch64-linux-gnu/lib{kind}san" for kind in ("a", "t", "l", "ub", "hwa")),
)  # fmt: skip


def ram_disk(root):
    shutil.copytree(HERE / "guest", root / "/rig", dirs_exist_ok=True)
    (driver,) = (root / "/usr/lib/modules").glob("*/kernel/drivers/spi/spi-bcm2835.ko.xz")
    shutil.copy(driver, root / "/rig")
    names = [
        os.path.relpath(f"{folder}/{name}", root.folder)
        for folder, folders, files in os.walk(root.folder)
        for name in (*folders, *files)
    ]
    kept = [name for name in names if not name.startswith(LEFT_OUT) and not name.endswith(".a")]
    disk = CACHE / "ram-disk.cpio"
    with disk.open("wb") as file:
        command = (*tool("cpio"), "--create", "--quiet", "--format=newc")
        listing = "\n".join(kept).encode()
        subprocess.run(command, input=listing, stdout=file, cwd=root.folder, check=True)
    return disk


def device_tree(root, model):
    """With SPI on, as `dtparam=spi=on` would leave it, and without what QEMU does not have."""
    tree = CACHE / TREES[model]
    shutil.copy(next((root / "/usr/lib").glob(f"linux-image-*/broadcom/{tree.name}")), tree)

    def put(*words):
        run(*tool("fdtput"), tree, *words)

    put("--remove", "/soc/serial@7e201000/bluetooth")  # the console has that port
    if model == "raspi3b":
        put("--type=s", SPI, "status", "okay")
        put("--delete", SPI, "dmas", "dma-names")
        put("--create", f"{SPI}/die@0")
        put("--type=s", f"{SPI}/die@0", "compatible", "rohm,dh2228fv")  # a name that spidev takes
        put("--type=u", f"{SPI}/die@0", "reg", "0")
        put("--type=u", f"{SPI}/die@0", "spi-max-frequency", "125000000")
    else:
        nodes = run(*tool("fdtget"), "--list", tree, "/soc", capture_output=True, text=True).stdout
        for node in nodes.split():
            if "@7ef" in node:
                put("--type=s", f"/soc/{node}", "status", "disabled")
    return tree


def survey(root, disk, model):
    (kernel,) = (root / "/boot").glob("vmlinuz-*")
    options = {
        "-machine": model,
        "-kernel": kernel,
        "-dtb": device_tree(root, model),
        "-initrd": disk,
        "-append": f"earlycon=pl011,mmio32,{UARTS[model]} console=ttyAMA0,115200 "
        "rootfstype=ramfs rdinit=/rig/init.sh iomem=relaxed maxcpus=1 mitigations=off panic=-1",
        "-accel": "tcg,thread=single",  # or the three parked cores spin on threads of their own
        "-nic": "none",
        "-display": "none",
        "-monitor": "none",
        "-serial": "stdio",
    }
    command = [*tool("qemu-system-aarch64"), "-no-reboot", *sum(options.items(), ())]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    modules = {"QEMU_MODULE_DIR": str(CACHE / "trixie-amd64/usr/lib/x86_64-linux-gnu/qemu")}
    console = CACHE / f"{model}.log"
    with (
        subprocess.Popen(command, errors="replace", env=modules, **pipes) as qemu,
        console.open("w") as log,
    ):
        try:
            for line in qemu.stdout:
                print(line, end="", file=log, flush=True)
                if line.startswith("SURVEY "):
                    return json.loads(line.removeprefix("SURVEY "))
                if "Kernel panic" in line:
                    break
        finally:
            qemu.kill()
    raise AssertionError(f"The emulated Pi stopped. Its console is in {console}.")
