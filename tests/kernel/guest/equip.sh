#!/bin/sh
# Makes a Debian folder into a guest: one that is `installed` already, or one that is `new`.
set -eu

systemctl --quiet enable /rig/rig-agent.service /rig/rig-devices.service
systemctl --quiet mask getty.target modprobe@drm.service timers.target e2scrub_reap.service \
    hostapd.service

# As Raspberry Pi OS has them.
mkdir -p /usr/lib/systemd/journald.conf.d /etc/systemd/system/cloud-init-main.service.d
printf '[Journal]\nStorage=volatile\n' > /usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf
cat > /etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg <<'CONFIG'
datasource_list: [NoCloud]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
ssh_genkeytypes: []
locale: false
CONFIG

# The checks follow a game by its words, which catbox keeps out of a log that it knows for one.
units=/etc/systemd/system/catbox.service.d
mkdir $units
printf '[Service]\nUnsetEnvironment=JOURNAL_STREAM\n' > $units/words.conf

if [ "$1" = installed ]; then
    touch /etc/cloud/cloud-init.disabled
    systemctl --quiet disable NetworkManager wpa_supplicant avahi-daemon
    /opt/catbox/current/bin/python /rig/blips.py
    # A login that systemd knows of.
    printf 'account required pam_permit.so\nsession required pam_systemd.so\n' > /etc/pam.d/rig-login
    # gpiozero works only where it can read a Pi's revision.
    printf 'Revision\t: c03114\n' > /rig/cpuinfo
    printf '[Service]\nBindReadOnlyPaths=/rig/cpuinfo:/proc/cpuinfo\n' > $units/revision.conf
else
    mkdir -p /boot/firmware
    echo '/dev/vdb /boot/firmware vfat defaults 0 2' > /etc/fstab
    printf '[Unit]\nRequiresMountsFor=/boot/firmware\n' \
        > /etc/systemd/system/cloud-init-main.service.d/card.conf
    (umask 077 && echo 'network: {version: 2, renderer: NetworkManager}' > /etc/netplan/00-all.yaml)
    # The internet is a folder that the home router serves.
    echo 'deb [trusted=yes] http://192.168.1.1/debs ./' > /etc/apt/sources.list
    rm -rf /var/lib/apt/lists/*
    printf '[global]\nindex-url = http://192.168.1.1/simple\ntrusted-host = 192.168.1.1\n' > /etc/pip.conf
    touch /rig/has-radios
fi
