"""A card's boot partition, with the files in the shape that Raspberry Pi Imager 2 leaves them."""

INSTANCE = "rpi-imager-1790000000000"
FILES = {
    "config.txt": "dtparam=audio=on\n#dtparam=spi=on\narm_64bit=1\n\n[cm4]\notg_mode=1\n",
    "cmdline.txt": "console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 rootwait resize "
    f"cfg80211.ieee80211_regdom=GB ds=nocloud;i={INSTANCE}\n",
    "kernel8.img": "",
    "meta-data": f"instance-id: {INSTANCE}\n",
    "user-data": """#cloud-config
hostname: kitchen
manage_etc_hosts: true
packages:
- avahi-daemon
apt:
  preserve_sources_list: true
  conf: |
    Acquire {
      Check-Date "false";
    };
timezone: Europe/London
users:
- name: mum
  groups: users,adm,dialout,audio,netdev,sudo
  shell: /bin/bash
  lock_passwd: true
  sudo: ALL=(ALL) NOPASSWD:ALL
runcmd:
  - [ sh, -c, "install -d -m 0755 /var/lib/systemd/linger" ]
  - [ sh, -c, "loginctl enable-linger mum 2>/dev/null || true" ]
""",
    "network-config": """network:
  version: 2
  wifis:
    renderer: NetworkManager
    wlan0:
      dhcp4: true
      regulatory-domain: "GB"
      access-points:
        "Home":
          password: "home sweet home"
      optional: true
""",
}


def write_card(folder):
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder
