"""Run by MicroPython: a Pico's hardware round the real boot.py and main.py.

USB serial is stdin. What goes to the USB controller and down the I2C wires is printed. Files in
the folder that is given stand for the BOOTSEL button, a loose wire and time that is skipped.
"""

# MicroPython has no pathlib.
# ruff: noqa: PTH123, PTH208
import os
import sys

firmware, folder = sys.argv[1:]
WRAP = 1 << 30


def there(name):
    return name in os.listdir(folder)


class Time:
    """Moves only when time is skipped. Wraps as a Pico's does, a second after the start."""

    @staticmethod
    def ticks_ms():
        skipped = sum(int(name.split("-")[2]) for name in os.listdir(folder) if "skip-" in name)
        return (skipped - 1000) % WRAP

    @staticmethod
    def ticks_diff(later, earlier):
        return (later - earlier + WRAP // 2) % WRAP - WRAP // 2


class Rp2:
    @staticmethod
    def bootsel_button():
        print("loop")
        return there("bootsel")


class Interpreter:
    @staticmethod
    def kbd_intr(byte):
        print("interrupt", byte)


class Machine:
    Pin = int

    class I2C:
        def __init__(self, bus, sda, scl, freq):
            assert (bus, sda, scl) == (0, 4, 5) and freq <= 400_000

        def writeto(self, address, data):
            if address != 0x3C or there("loose"):
                raise OSError(5)
            print("i2c", bytes(data).hex())

    class USBDevice:
        class BUILTIN_DEFAULT:
            desc_dev = bytes.fromhex("12010002ef0201408a2e0500000101020301")
            desc_cfg = b"serial"

        def config(self, desc_dev, desc_cfg, desc_strs):
            assert desc_cfg == self.builtin_driver.desc_cfg
            self.device, self.product = desc_dev, desc_strs[2]

        def active(self, on):
            assert on
            usb_id = f"{self.device[9]:02x}{self.device[8]:02x}"
            print("usb", f"{usb_id}:{self.device[11]:02x}{self.device[10]:02x}", self.product)


def print_font():
    from framebuf import MONO_VLSB, FrameBuffer

    columns = bytearray(8 * 95)
    FrameBuffer(columns, 8 * 95, 8, MONO_VLSB).text("".join(map(chr, range(32, 127))), 0, 0)
    print("font", columns.hex())


print_font()
sys.modules.update({"machine": Machine, "micropython": Interpreter, "rp2": Rp2, "time": Time})
sys.path.insert(0, firmware)
for file in ("boot.py", "main.py"):
    with open(firmware + "/" + file) as source:
        exec(source.read(), {"__name__": "__main__"})
print("prompt")
