"""NetworkManager, driven by nmcli. A polkit rule lets the service do these things and no others."""

import os
import re
import subprocess
import uuid
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from catbox.devices.wifi.hotspot import Hotspot

HOTSPOT = "catbox-hotspot"  # the name of its profile
PATIENCE = 45  # seconds to join a network
WIFI = "802-11-wireless"

Security = Literal["open", "wpa-psk", "sae", "unsupported"]
Failure = Literal["wrong_password", "not_found", "no_answer"]


class NetworkError(OSError):
    """nmcli failed. The message is its own, in English."""

    @property
    def failure(self) -> Failure:
        if re.search("Secrets were required|password", str(self)):
            return "wrong_password"
        return "not_found" if re.search("could not be found", str(self)) else "no_answer"


class Status(Struct, frozen=True):
    radio: Literal["none", "off", "searching", "joined", "hotspot"] = "none"
    device: str = ""
    profile: str = ""  # the UUID of the one in use
    cable: bool = False


class Network(Struct, frozen=True):
    name: str
    signal: int  # 0 to 100
    security: Security


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
            timeout=2 * PATIENCE,
        )
    except subprocess.TimeoutExpired:  # whose own message would hold the password
        raise NetworkError(f"{command[0]} did not answer") from None
    if done.returncode:
        raise NetworkError(" ".join(done.stderr.split()))
    return done.stdout


def _rows(fields: str, *command: str) -> list[list[str]]:
    """Only the last field may hold a colon."""
    lines = _run("nmcli", "--terse", "--escape", "no", "--fields", fields, *command).split("\n")
    return [row for line in lines if len(row := line.split(":", fields.count(","))) > 1]


def status() -> Status:
    rows = _rows("TYPE,DEVICE,STATE,CON-UUID,CONNECTION", "device")
    cable = any(row[0] == "ethernet" and row[2].startswith("connected") for row in rows)
    match next((row for row in rows if row[0] == "wifi" and row[2] != "unmanaged"), None):
        case [_, device, "connected", profile, name]:
            return Status("hotspot" if name == HOTSPOT else "joined", device, profile, cable)
        case [_, device, state, *_]:
            return Status("off" if state == "unavailable" else "searching", device, cable=cable)
    return Status(cable=cable)


def scan(device: str) -> list[Network]:
    """The strongest first. A radio cannot scan while it is a hotspot."""
    listing = ("device", "wifi", "list", "ifname", device, "--rescan", "yes")
    found: dict[str, Network] = {}
    for signal, kinds, name in _rows("SIGNAL,SECURITY,SSID-HEX", *listing):
        with suppress(ValueError):  # a name that is not UTF-8 cannot be typed or shown
            network = Network(bytes.fromhex(name).decode(), int(signal), _security(kinds.split()))
            if network.name.strip("\0"):
                found[network.name] = max(network, found.get(network.name, network), key=_signal)
    return sorted(found.values(), key=_signal, reverse=True)


def _signal(network: Network) -> int:
    return network.signal


def _security(kinds: list[str]) -> Security:
    if {"802.1X", "WEP"} & {*kinds}:
        return "unsupported"
    return "wpa-psk" if {"WPA1", "WPA2"} & {*kinds} else "sae" if "WPA3" in kinds else "open"


def saved() -> dict[str, str]:
    """The name of the network that each saved profile joins, by UUID."""
    rows = _rows("TYPE,UUID,NAME", "connection")
    profiles = [profile for kind, profile, name in rows if kind == WIFI and name != HOTSPOT]
    show = ("nmcli", "--escape", "no", "--get-values", f"{WIFI}.ssid", "connection", "show", "uuid")
    return {profile: _run(*show, profile).removesuffix("\n") for profile in profiles}


def phones_on(device: str) -> int:
    return _run("iw", "dev", device, "station", "dump").count("Station ")


def activate(profile: str) -> None:
    _run("nmcli", "--wait", str(PATIENCE), "connection", "up", "uuid", profile)


def delete(profile: str) -> None:
    _run("nmcli", "connection", "delete", "uuid", profile)


def _try_profile(device: str, title: str, settings: dict[str, str]) -> str:
    """Activate a new profile that is held in memory alone, and give its UUID."""
    profile = str(uuid.uuid4())
    settings = {"connection.uuid": profile, "connection.autoconnect": "no"} | settings
    adding = ("connection", "add", "save", "no", "type", "wifi", "ifname", device)
    words = (word for setting in settings.items() for word in setting)
    _run("nmcli", *adding, "con-name", title, *words)
    try:
        activate(profile)
    except NetworkError:
        delete(profile)
        raise
    return profile


def join(device: str, name: str, password: str, security: Security, *, hidden: bool) -> None:
    """The password is saved only once it has worked, in place of any older one."""
    older = [profile for profile, network in saved().items() if network == name]
    settings = {"wifi.ssid": name, "wifi.hidden": "yes" if hidden else "no"}
    if security != "open":
        settings |= {"wifi-sec.key-mgmt": security, "wifi-sec.psk": password}
    profile = _try_profile(device, f"Wi-Fi {name}", settings)
    # Netplan writes the profile that Imager made afresh at each boot, so outrank it too.
    keep = ("connection.autoconnect", "yes", "connection.autoconnect-priority", "1")
    _run("nmcli", "connection", "modify", "uuid", profile, *keep)
    for each in older:
        with suppress(NetworkError):
            delete(each)


def raise_hotspot(device: str, hotspot: Hotspot) -> None:
    lower_hotspot()
    settings = {
        "wifi.ssid": hotspot.name,
        "wifi.mode": "ap",
        "wifi.band": "bg",
        # WPA2 with CCMP and no PMF, since a Pi's radio lets no phone join otherwise.
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",
        "wifi-sec.psk": hotspot.password,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{hotspot.address}/24",
        "ipv6.method": "disabled",
    }
    _try_profile(device, HOTSPOT, settings)


def lower_hotspot() -> None:
    for profile, name in _rows("UUID,NAME", "connection"):
        if name == HOTSPOT:
            delete(profile)
