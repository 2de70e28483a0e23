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
