#!/bin/bash
# Runs a command in an arm64 root. The emulator is registered in a namespace that ends with it.
# Usage: enter.sh QEMU ROOT COMMAND...
set -euo pipefail

if [[ $$ != 1 ]]; then
    exec unshare --map-root-user --mount --pid --kill-child --mount-proc "$0" "$@"
fi
qemu=$1 root=$2
shift 2

mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
# An ELF file whose machine is 183.
magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
echo ":arm64:M::$magic:$mask:$qemu:F" > /proc/sys/fs/binfmt_misc/register

mount --rbind /dev "$root/dev"
mount -t proc none "$root/proc"
# A Pi 4's processor, which is also much quicker to emulate than the default.
QEMU_CPU=cortex-a72 exec chroot "$root" "$@"
