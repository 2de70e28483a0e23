#!/bin/sh
# Makes an installed card into the guest. catbox and its unit stay as the installer left them.
set -eu

systemctl --quiet enable /rig/rig-agent.service /rig/rig-devices.service
systemctl --quiet mask getty.target modprobe@drm.service timers.target e2scrub_reap.service

/opt/catbox/current/bin/python /rig/blips.py

# Enough of PAM for a login that systemd knows of, without slowing every other command.
cd /tmp
apt-get download -qq -o APT::Sandbox::User=root libpam-systemd
dpkg-deb --extract libpam-systemd_*.deb /rig/pam
printf 'account required pam_permit.so\nsession required %s\n' \
    "$(find /rig/pam -name pam_systemd.so)" > /etc/pam.d/rig-login

# The one addition: gpiozero works only where it can read a Pi's revision.
printf 'Revision\t: c03114\n' > /rig/cpuinfo
mkdir /etc/systemd/system/catbox.service.d
printf '[Service]\nBindReadOnlyPaths=/rig/cpuinfo:/proc/cpuinfo\n' \
    > /etc/systemd/system/catbox.service.d/rig.conf
