#!/bin/sh
# The emulated Pi's first and only job.
export PATH=/opt/catbox/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8
mount -t proc none /proc
mount -t sysfs none /sys
mount -t devtmpfs none /dev
mount -t tmpfs none /root
exec < /dev/null > /dev/console 2>&1
insmod /rig/spi-bcm2835.ko.xz
cd /root && python /rig/survey.py
