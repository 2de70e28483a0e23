# shellcheck shell=bash disable=SC2034
# Where things go, and what the installer and the uninstaller both do.

HOME_DIR=/opt/catbox
SETTINGS=/etc/catbox/catbox.toml
GAMES=/var/lib/catbox
MODELS=/var/cache/catbox
CARD=/boot/firmware/catbox # what `catbox sd-card` wrote
CARD_UNIT=/etc/systemd/system/catbox-card.service
# Each file of this folder that is installed, and where.
declare -A FILES=(
    [catbox.service]=/etc/systemd/system/catbox.service
    [catbox-power-off.path]=/etc/systemd/system/catbox-power-off.path
    [catbox-power-off.service]=/etc/systemd/system/catbox-power-off.service
    [70-catbox.rules]=/etc/udev/rules.d/70-catbox.rules
    [sysusers.conf]=/etc/sysusers.d/catbox.conf
    [journald.conf]=/etc/systemd/journald.conf.d/70-catbox.conf
    [polkit.rules]=/etc/polkit-1/rules.d/70-catbox.rules
    [dnsmasq.conf]=/etc/NetworkManager/dnsmasq-shared.d/catbox.conf
    [sudoers]=/etc/sudoers.d/catbox
    [catbox.sh]=/usr/local/bin/catbox
)
# How the installer can fail, besides by refusing.
OFFLINE=3
BROKEN=4

step() { echo "==> $*"; }

# refuse MESSAGE [STATUS]
refuse() {
    echo "catbox: $1" >&2
    exit "${2-2}"
}

# Only root may go on, and only one at a time.
take_charge() {
    ((EUID == 0)) || refuse "This needs root. Run: sudo $0"
    exec 9> /run/catbox-install.lock
    flock --nonblock 9 || refuse "The installer is already running. Wait for it to finish."
    umask 022
}

# Enter means yes, and so does --yes.
agrees() {
    local answer
    [[ -z ${agreed-} ]] || return 0
    echo -n "$1 [Y/n] "
    read -r answer && [[ ${answer,,} =~ ^(y|yes|)$ ]]
}

# False while an SD card image is being prepared in a chroot.
systemd_is_running() { [[ -d /run/systemd/system ]]; }

# Prints nothing on a machine that is not a Pi.
boot_file() {
    local file
    for file in /boot/firmware/config.txt /boot/config.txt; do
        if [[ -f $file ]]; then
            echo "$file"
            return
        fi
    done
}

# Debian's raspi-firmware writes this line, and Raspberry Pi OS does not.
is_plain_debian() { grep -aq '^upstream_kernel=1' "$1"; }
