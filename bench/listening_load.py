"""Hears a file of raw samples with the whole box and its web server loaded, and prints the cost."""

import json
import re
import sys
import time
from pathlib import Path

import numpy as np

import catbox.app.assembly
import catbox.app.site
import catbox.web.bridge  # noqa: F401
from catbox.core.time import SECOND
from catbox.devices.audio.samples import RATE, length_of
from catbox.devices.microphone.listener import Listener
from catbox.devices.microphone.live import READ_EVERY
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.settings import MicrophoneSettings


def main() -> None:
    listener = Listener(load_recogniser(MicrophoneSettings()), length_of)
    frames, began = 0, time.process_time()
    with Path(sys.argv[1]).open("rb") as room:
        while piece := room.read(4 * READ_EVERY * RATE // SECOND):
            frames += len(piece) // 4
            listener.add(np.frombuffer(piece, np.float32))
            list(listener.heard())
    core = (time.process_time() - began) / (frames / RATE)
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(json.dumps([core, int(peak) / 1024]))


if __name__ == "__main__":
    main()
