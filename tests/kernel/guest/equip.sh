#!/bin/sh
# Makes an installed card into the guest. catbox and its unit stay as the installer left them.
set -eu

systemctl --quiet enable /rig/rig-agent.service /rig/rig-devices.service
systemctl --quiet mask getty.target modprobe@drm.service timers.target e2scrub_reap.service

/opt/catbox/current/bin/python /rig/blips.py

# The one addition: gpiozero works only where it can read a Pi's revision.
printf 'Revision\t: c03114\n' > /rig/cpuinfo
mkdir /etc/systemd/system/catbox.service.d
printf '[Service]\nBindReadOnlyPaths=/rig/cpuinfo:/proc/cpuinfo\n' \
    > /etc/systemd/system/catbox.service.d/rig.conf
