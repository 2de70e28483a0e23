# shellcheck shell=bash disable=SC2034
# Where things go, for the installer and the uninstaller.

HOME_DIR=/opt/catbox
SETTINGS=/etc/catbox/catbox.toml
GAMES=/var/lib/catbox
MODELS=/var/cache/catbox
# Each file of this folder that is installed, and where.
declare -A FILES=(
    [catbox.service]=/etc/systemd/system/catbox.service
    [catbox-power-off.path]=/etc/systemd/system/catbox-power-off.path
    [catbox-power-off.service]=/etc/systemd/system/catbox-power-off.service
    [70-catbox.rules]=/etc/udev/rules.d/70-catbox.rules
    [sysusers.conf]=/etc/sysusers.d/catbox.conf
    [catbox.sh]=/usr/local/bin/catbox
)

step() { echo "==> $*"; }

refuse() {
    echo "catbox: $*" >&2
    exit 2
}

# Only root may go on, and only one at a time.
take_charge() {
    ((EUID == 0)) || refuse "This needs root. Run: sudo $0"
    exec 9> /run/catbox-install.lock
    flock --nonblock 9 || refuse "The installer is already running. Wait for it to finish."
    umask 022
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
