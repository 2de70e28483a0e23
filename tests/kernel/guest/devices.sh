#!/bin/sh
# The hardware that a Pi would have, made before catbox starts.
set -eu

modprobe gpiosim
chip=/sys/kernel/config/gpio-sim/header
mkdir -p $chip/bank
echo 28 > $chip/bank/num_lines
# A Pi 4's label, so that catbox finds the header by itself.
printf pinctrl-bcm2711 > $chip/bank/label
echo 1 > $chip/live

modprobe snd-aloop pcm_substreams=1

# wlan0 is the box's radio. Each of the others gets a network namespace: see street.py.
if [ -e /rig/has-radios ]; then
    modprobe mac80211_hwsim radios=4
    number=0
    for place in home gran phone; do
        number=$((number + 1))
        ip netns add $place
        iw phy phy$number set netns name $place
        ip -n $place link set lo up
    done
    python3 /rig/street.py
fi
