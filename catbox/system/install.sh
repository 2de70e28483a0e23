#!/bin/bash
# Installs this copy of catbox as a service, or upgrades to it. Games and settings are kept.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
project=$(realpath "$here/../..")
# shellcheck source=catbox/system/common.sh
source "$here/common.sh"
# shellcheck source=catbox/system/release.sh
source "$here/release.sh"
# shellcheck source=catbox/system/undo.sh
source "$here/undo.sh"

USAGE="Usage: sudo $0 [--yes]    (--yes agrees to every question)"
TRIAL=15 # seconds for which a new version must stay up, which is longer than its watchdog waits

check_system() {
    if ! command -v apt-get > /dev/null || ! command -v systemctl > /dev/null; then
        refuse "The installer needs Raspberry Pi OS or Debian. Elsewhere, use: pip install ."
    fi
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "catbox needs Python 3.11. Use Raspberry Pi OS Bookworm or later."
    [[ -n $wheel || -f $project/pyproject.toml ]] ||
        refuse "Run the installer from a copy of the project, or use: catbox sd-card"
}

as_catbox() (cd / && setpriv --reuid=catbox --regid=catbox --init-groups -- "$@")

# After a pulled plug, only an update from the card is sure that no game has been played since.
settle_last_trial() {
    if [[ -n $wheel && -e $UNDO.from-card ]]; then go_back; fi
    rm -f "$UNDO" "$UNDO.from-card"
}

add_user() {
    systemd-sysusers "$here/sysusers.conf" 2> /dev/null
    install -d -o catbox -g catbox -m 2770 "$GAMES" "$MODELS"
    install -d -o catbox -g catbox -m 2775 "$(dirname "$SETTINGS")"
}

# Only a new install asks about the pages: an upgrade never opens a port that was shut.
write_first_settings() {
    local pages=yes draft=$SETTINGS.first
    echo "Phones and a TV on your network can show the game, once you have let them in."
    if ! agrees "Serve the pages?"; then
        pages=no
        echo "To serve them later, set enabled = true and listen = \"0.0.0.0\" under [web] in $SETTINGS"
    fi
    rm -f "$draft"
    as_catbox "$release/bin/catbox" init --config "$draft" > /dev/null
    as_catbox "$release/bin/python" -I - "$draft" "$pages" "$language" <<'PYTHON'
import sys
from pathlib import Path
from catbox.settings.editing import change_settings
file, pages, language = sys.argv[1:]
if pages == "yes":
    change_settings(Path(file), {"web": {"enabled": True, "listen": "0.0.0.0"}})
if language != "en":
    change_settings(Path(file), {"language": language})
PYTHON
    sync "$draft"
    mv "$draft" "$SETTINGS"
    rm -f "$draft"*
    if [[ $pages == yes ]]; then echo "The pages will be at http://$HOSTNAME.local:8228"; fi
}

install_files() {
    step "Setting up the service"
    local name
    for name in "${!FILES[@]}"; do
        install -D -m 644 "$here/$name" "${FILES[$name]}"
    done
    chmod 755 "${FILES[catbox.sh]}"
    chmod 440 "${FILES[sudoers]}"
    chown -RP catbox:catbox "$GAMES" "$(dirname "$SETTINGS")"
    systemctl --quiet enable catbox.service
    sync
    ln -sfn "$release" "$HOME_DIR/next"
    mv -T "$HOME_DIR/next" "$HOME_DIR/current"
    if systemd_is_running; then
        systemctl daemon-reload
        udevadm control --reload
        udevadm trigger --settle --subsystem-match=gpio --subsystem-match=spidev
    fi
}

start_service() {
    step "Starting the box"
    systemctl restart catbox.service 2> /dev/null
}

stays_up() {
    local process
    process=$(systemctl show --value --property=MainPID catbox.service)
    sleep "$TRIAL"
    ((process)) && [[ -e /proc/$process ]]
}

fail_trial() {
    if systemd_is_running; then journalctl -u catbox --lines=12 --no-pager --output=cat >&2; fi
    go_back
    rm -rf "$release"
    # From the card, the box first says what has happened.
    if systemd_is_running && [[ -z $wheel ]]; then systemctl start catbox.service || true; fi
    refuse "The new version did not start, so the old one is back. See the log above." "$BROKEN"
}

update() {
    trap fail_trial EXIT
    if systemd_is_running; then systemctl stop catbox.service; fi
    if [[ -n $wheel ]]; then touch "$UNDO.from-card"; fi
    back_up
    install_files
    if systemd_is_running; then
        start_service
        stays_up
        if [[ -n $wheel ]]; then systemctl stop catbox.service; fi # card.sh needs the speaker
    fi
    end_trial
    trap - EXIT
}

# A version without journald.conf wrote all that the box said to the log, names included.
look_after_the_log() {
    if [[ -z $previous ]]; then
        systemctl restart systemd-journald.service
        journalctl --flush
    elif $logged_names && agrees "The system's log holds players' names. Empty it?"; then
        journalctl --quiet --rotate --vacuum-time=1us
    fi
}

set_up_boot() {
    local boot
    boot=$(boot_file)
    if [[ -z $boot ]]; then
        echo "There is no config.txt, so this is not a Pi: the boot settings are left alone."
    else
        bash "$here/boot-settings.sh" add "$boot" ${agreed:+"$agreed"} ||
            echo "The box will play without the LED die." >&2
    fi
}

agreed="" wheel="" language=en
while (($#)); do
    case $1 in
        --yes) agreed=$1 ;;
        --wheel) wheel=$2 && shift ;; # this and the next are for card.sh
        --language) language=$2 && shift ;;
        -h | --help) echo "$USAGE" && exit ;;
        *) refuse "$USAGE" ;;
    esac
    shift
done
take_charge
check_system
settle_last_trial
previous=$(readlink "$HOME_DIR/current" || true)
logged_names=$([[ -e ${FILES[journald.conf]} ]] && echo false || echo true)
install_packages
build_release
add_extras
add_user
fetch_model
set_up_boot
[[ -e $SETTINGS ]] || write_first_settings
if [[ -n $previous && $previous != "$release" ]]; then
    update
else
    install_files
    if systemd_is_running && [[ -z $wheel ]] && ! start_service; then
        echo "The box is installed but has not started; it keeps trying. For the cure: catbox doctor"
    fi
fi
find "$HOME_DIR/releases" -mindepth 1 -maxdepth 1 -not -path "$release" -exec rm -rf {} +
if systemd_is_running; then look_after_the_log; fi
sync
step "Done. The box plays at power-on."
