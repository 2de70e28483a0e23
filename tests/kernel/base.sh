#!/bin/bash
# Builds DIR/base: Debian 13 with those parts of Raspberry Pi OS Lite that catbox meets, and gpio-sim.
# It holds nothing of catbox, so the installer must still fetch its voice and its fonts.
set -euo pipefail

cache=$(realpath "$1")
base=$cache/base
work=$cache/module
rm -rf "$base" "$work"

system=systemd-sysv,udev,dbus,kmod,sudo,tzdata,ca-certificates,linux-image-amd64,libpam-systemd
lite=python3-venv,alsa-utils,dosfstools,avahi-daemon,cloud-init,netplan.io,polkitd,iproute2
wifi=network-manager,wpasupplicant,dnsmasq-base,nftables,iw,rfkill,wireless-regdb
rig=hostapd,python3-alsaaudio

# The initial RAM disk needs only enough to find the root file system, and boots sooner for it.
# shellcheck disable=SC2016
mmdebstrap --quiet --variant=apt --skip=cleanup/apt/lists \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
    --include="$system,$lite,$wifi,$rig" \
    --essential-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"' \
    --essential-hook='echo MODULES=list > "$1/etc/initramfs-tools/conf.d/small"' \
    --essential-hook='printf "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n" > "$1/modules"' \
    --essential-hook='install -D "$1/modules" "$1/usr/share/initramfs-tools/modules.d/root"' \
    trixie "$base"
rm "$base/modules"
echo catbox > "$base/etc/hostname"
release=$(basename "$base"/lib/modules/*)

# Debian ships neither gpio-sim nor the irq_sim that it needs: build both as one module.
cp -a "$base" "$work"
cat > "$work/build.sh" <<BUILD
set -eu
apt-get install -qq -o Dpkg::Use-Pty=0 --no-install-recommends linux-headers-$release make xz-utils > /dev/null
mkdir /sim && cd /sim
apt-get download -qq -o APT::Sandbox::User=root linux-source-6.12
dpkg-deb --fsys-tarfile linux-source-*.deb | tar -xO --wildcards '*/linux-source-6.12.tar.xz' |
    tar -xJ --transform 's,.*/,,' --wildcards '*/drivers/gpio/gpio-sim.c' '*/kernel/irq/irq_sim.c'
# A module may not call irq_to_desc.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
printf 'obj-m := gpiosim.o\ngpiosim-y := gpio-sim.o irq_sim.o\n' > Kbuild
make -s -C /lib/modules/$release/build M=/sim modules
BUILD
DEBIAN_FRONTEND=noninteractive chroot "$work" sh /build.sh
install -D -m 644 "$work/sim/gpiosim.ko" "$base/lib/modules/$release/extra/gpiosim.ko"
chroot "$base" depmod "$release"
rm -rf "$work"
