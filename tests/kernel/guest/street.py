"""The radios around the box: two homes' routers, and a phone. Run at boot, it starts the routers.

A file in /rig/off keeps one of them, or the internet, switched off across a boot.
"""

import json
from pathlib import Path

from shell import sh

OFF = Path("/rig/off")
ROUTERS = {
    "home": ("wlan1", "192.168.1", "Home", "home sweet home"),
    "gran": ("wlan2", "192.168.2", "Gran's: café", "tea & \\biscuits"),
}
PHONE = "ip netns exec phone"
FETCH = """
import json, sys, urllib.error, urllib.request
url, body, key = json.loads(open("/run/request").read())
request = urllib.request.Request(url, body and body.encode(), {"Authorization": "Bearer " + key})
try:
    response = urllib.request.urlopen(request, timeout=30)
except urllib.error.HTTPError as refusal:
    response = refusal
print(json.dumps([response.status, response.read().decode()]))
"""


def _start(unit, place, command):
    inside = f"-p NetworkNamespacePath=/run/netns/{place} -p DefaultDependencies=no"
    sh(f"systemd-run --quiet --collect --unit rig-{unit} {inside} {command}")


def _start_router(place):
    radio, net, name, password = ROUTERS[place]
    Path(f"/run/{place}.conf").write_text(
        f"interface={radio}\nssid2={name.encode().hex()}\nchannel=6\nhw_mode=g\nwpa=2\n"
        f"wpa_key_mgmt=WPA-PSK\nrsn_pairwise=CCMP\nwpa_passphrase={password}\n"
    )
    sh(f"ip -n {place} address replace {net}.1/24 dev {radio}")
    _start(f"{place}-radio", place, f"hostapd /run/{place}.conf")
    leases = f"--dhcp-range={net}.10,{net}.99 --leasefile-ro --no-ping"
    _start(f"{place}-leases", place, f"dnsmasq --no-daemon --no-resolv {leases}")


def _start_part(part):
    if part == "internet":
        _start("internet-files", "home", "python3 -m http.server --directory /rig/internet 80")
    else:
        _start_router(part)


def switch(part, on):
    """`part` is "home", "gran" or "internet"."""
    if on:
        (OFF / part).unlink()
        _start_part(part)
    else:
        (OFF / part).touch()
        sh(f"systemctl stop 'rig-{part}-*'")
    sh("sync")


def phone_joins(name, password):
    """Gives the phone's routes, once it has an address."""
    sh("systemctl stop 'rig-phone-*'; ip -n phone address flush wlan3")
    Path("/run/phone.conf").write_text(
        f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n}}\n'
    )
    _start("phone-radio", "phone", "wpa_supplicant -i wlan3 -c /run/phone.conf")
    sh(f"until {PHONE} iw dev wlan3 link | grep -q Connected; do sleep 0.5; done")
    sh("rm -f /var/lib/dhcpcd/*.lease")
    sh(f"{PHONE} dhcpcd -f /dev/null -c /bin/true -14 --nodelay --noarp --noipv4ll wlan3")
    return sh("ip -n phone route")


def phone_fetches(url, body=None, key=""):
    """Gives the status and the text."""
    Path("/run/request").write_text(json.dumps([url, body, key]))
    Path("/run/fetch.py").write_text(FETCH)
    return json.loads(sh(f"{PHONE} python3 /run/fetch.py"))


if __name__ == "__main__":
    for each in (*ROUTERS, "internet"):
        if not (OFF / each).exists():
            _start_part(each)
