"""The networks around a simulated box, and what its NetworkManager has saved."""

import json
import os
import sys
from pathlib import Path

HOME = {"password": "home sweet home", "signal": 80, "security": "WPA2"}
GRANS = {"password": "  biscuits:\\tea ", "signal": 40, "security": "WPA1 WPA2"}
SAVED_HOME = {
    "con-name": "netplan-wlan0-Home",
    "wifi.ssid": "Home",
    "wifi-sec.psk": HOME["password"],
}


class Air:
    """It begins away from home, at Gran's. Its attributes are those of air.json."""

    def __init__(self, folder, monkeypatch):
        folder.mkdir()
        program = Path(__file__).with_name("nmcli.py").read_text()
        for name in ("nmcli", "iw"):
            (folder / name).write_text(f"#!{Path(sys.executable).resolve()} -IS\n{program}")
            (folder / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        self._file = folder / "air.json"
        self._file.write_text("{}")
        self.set(radio="disconnected", active=None, cable=False, phones=0, drops=0)
        self.set(networks={"Gran's: café": GRANS}, profiles={"home": SAVED_HOME})

    def __getattr__(self, name):
        return json.loads(self._file.read_text())[name]

    def set(self, **facts):
        self._file.write_text(json.dumps(json.loads(self._file.read_text()) | facts))

    @property
    def on(self):
        """The name of the network that the box has joined or made."""
        return self.active and self.profiles[self.active]["wifi.ssid"]
