"""A program that stands in for nmcli and iw, and answers as they do in tests/kernel.

The state of the air and of NetworkManager is in air.json, beside the link by which it is run.
"""

import json
import sys
from pathlib import Path

FILE = Path(sys.argv[0]).with_name("air.json")


def fail(why, status=4):
    air["active"] = None
    FILE.write_text(json.dumps(air))
    print(f"Error: Connection activation failed: {why}", file=sys.stderr)
    sys.exit(status)


def is_hotspot(profile):
    return air["profiles"].get(profile, {}).get("wifi.mode") == "ap"


def activate(uuid):
    profile = air["profiles"][uuid]
    if not is_hotspot(uuid):
        if not (network := air["networks"].get(profile["wifi.ssid"])):
            fail("The Wi-Fi network could not be found")
        if network["password"] != profile.get("wifi-sec.psk", ""):
            fail("Secrets were required, but not provided")
    air["active"] = uuid


def show_devices():
    active = air["active"]
    state = "connected" if active else air["radio"]
    name = air["profiles"][active]["con-name"] if active else ""
    print(f"wifi:wlan0:{state}:{active or ''}:{name}")
    print("ethernet:eth0:connected:1:Wired" if air["cable"] else "ethernet:eth0:unavailable::")
    print("loopback:lo:connected (externally):2:lo")


def run(words):
    match words:
        case ["dev", "wlan0", "station", "dump"]:
            print("Station 02:00:00:00:01:00 (on wlan0)\n" * air["phones"], end="")
        case [*_, "TYPE,DEVICE,STATE,CON-UUID,CONNECTION", "device"]:
            show_devices()
        case [*_, "--rescan", "yes"] if not is_hotspot(air["active"]):
            for name, network in air["networks"].items():
                print(f"{network['signal']}:{network['security']}:{name.encode().hex().upper()}")
        case [*_, "--fields", fields, "connection"]:
            for uuid, profile in air["profiles"].items():
                print(f"{'802-11-wireless:' * ('TYPE' in fields)}{uuid}:{profile['con-name']}")
        case [*_, "connection", "show", "uuid", uuid]:
            print(air["profiles"][uuid]["wifi.ssid"])
        case ["connection", "add", *pairs]:
            profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
            air["profiles"][profile["connection.uuid"]] = profile
        case ["connection", "modify", "uuid", uuid, *_]:
            air["profiles"][uuid]["save"] = "yes"
        case [*_, "connection", "up", "uuid", uuid]:
            activate(uuid)
        case ["connection", "delete", "uuid", uuid]:
            air["drops"] += is_hotspot(uuid)
            del air["profiles"][uuid]
            air["active"] = None if air["active"] == uuid else air["active"]
        case _:
            sys.exit(f"Error: {words} is not allowed just now.")


before = FILE.read_text()
air = json.loads(before)
run(sys.argv[1:])
if json.dumps(air) != before:
    FILE.with_suffix(".new").write_text(json.dumps(air))
    FILE.with_suffix(".new").replace(FILE)
