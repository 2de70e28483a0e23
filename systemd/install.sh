#!/bin/bash
# Installs this copy of catbox as a service, or upgrades to it. Games and settings are kept.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
project=$(dirname "$here")
# shellcheck source=systemd/common.sh
source "$here/common.sh"

PYTHON=/usr/bin/python3
USAGE="Usage: sudo $0 [--yes]    (--yes agrees to the boot settings, and to serving the pages)"

check_system() {
    if ! command -v apt-get > /dev/null || ! command -v systemctl > /dev/null; then
        refuse "The installer needs Raspberry Pi OS or Debian. Elsewhere, use: pip install ."
    fi
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "catbox needs Python 3.11. Use Raspberry Pi OS Bookworm or later."
}

wants_lgpio() { grep -Eqs "^[^#]*backend *= *[\"']lgpio" "$SETTINGS"; }

install_packages() {
    local package missing=() needed=(python3-venv alsa-utils espeak-ng)
    needed+=(fonts-dejavu-core fonts-wqy-microhei) # for printing in Cyrillic and Chinese
    # pyalsaaudio has no wheels, and lgpio has none from Python 3.13 on.
    needed+=(gcc libc6-dev python3-dev libasound2-dev)
    if wants_lgpio && apt-cache show liblgpio-dev &> /dev/null; then
        needed+=(swig liblgpio-dev)
    fi
    for package in "${needed[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Fetching ${missing[*]}"
    local apt=(apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0)
    "${apt[@]}" update || true
    DEBIAN_FRONTEND=noninteractive "${apt[@]}" install --no-install-recommends "${missing[@]}" \
        < /dev/null > /dev/null ||
        refuse "Debian's packages could not be installed. Check the network and run this again."
}

# Changes whenever the virtual environment would.
fingerprint() (
    cd "$project"
    {
        echo "$1"
        "$PYTHON" --version
        find pyproject.toml catbox -type f -not -path '*/__pycache__/*' -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12
)

# Builds beside the release that is running, which stays whole if anything fails.
build_release() {
    local extras=pi
    if wants_lgpio; then extras=pi,lgpio; fi
    release=$HOME_DIR/releases/$(fingerprint "$extras")
    pip=("$release/bin/pip" --quiet --disable-pip-version-check)
    [[ ! -e $release/complete ]] || return 0
    step "Building $release (a few minutes on a Pi)"
    if ! "$PYTHON" -m venv --clear "$release" ||
        ! "${pip[@]}" wheel --no-deps --wheel-dir "$release/wheel" "$project" ||
        ! "${pip[@]}" install --use-pep517 "$(echo "$release"/wheel/*.whl)[$extras]" ||
        ! "$release/bin/python" -I -c 'import catbox.games.kitty.cli.play'; then
        rm -rf "$release"
        refuse "The build failed, so nothing was replaced. Check the network and the message above."
    fi
    sync --file-system "$release"
    touch "$release/complete"
}

# Large, and with wheels only for 64 bits. The box plays without them, so a failure only warns.
add_extras() {
    [[ ! -e $release/extras && $(getconf LONG_BIT) == 64 ]] || return 0
    step "Adding what it takes to hear the Cat, and to read a phone's recordings"
    if "${pip[@]}" install --prefer-binary "$(echo "$release"/wheel/*.whl)[listen,recordings]"; then
        sync --file-system "$release"
        touch "$release/extras"
    else
        echo "That failed, so the box will play without them. Run this again to add them." >&2
    fi
}

fetch_model() {
    [[ -e $release/extras ]] || return 0
    as_catbox env HF_HOME=$MODELS "$release/bin/python" -m catbox.devices.microphone.model ||
        echo "The box cannot hear the Cat until its model is fetched. Run this again." >&2
}

as_catbox() (cd / && runuser -u catbox -- "$@")

switch_to() {
    ln -sfn "$1" "$HOME_DIR/next"
    mv -T "$HOME_DIR/next" "$HOME_DIR/current"
}

install_files() {
    step "Setting up the catbox user, its devices and its service"
    local name
    for name in "${!FILES[@]}"; do
        install -D -m 644 "$here/$name" "${FILES[$name]}"
    done
    chmod 755 "${FILES[catbox.sh]}"
    systemd-sysusers "${FILES[sysusers.conf]}" 2> /dev/null
    install -d -o catbox -g catbox -m 2770 "$GAMES" "$MODELS"
    install -d -o catbox -g catbox -m 2775 "$(dirname "$SETTINGS")"
    if [[ ! -e $SETTINGS ]]; then
        as_catbox "$release/bin/catbox" init --config "$SETTINGS" > /dev/null
        is_new=true
    fi
    chown -RP catbox:catbox "$GAMES" "$(dirname "$SETTINGS")"
    systemctl --quiet enable catbox.service
}

start_service() {
    local previous=$1 was_playing=false
    if systemctl --quiet is-active catbox.service; then was_playing=true; fi
    systemctl daemon-reload
    udevadm control --reload
    udevadm trigger --settle --subsystem-match=gpio --subsystem-match=spidev
    step "Starting the box"
    if systemctl restart catbox.service 2> /dev/null; then return; fi
    journalctl --unit=catbox.service --lines=8 --no-pager --output=cat >&2
    if $was_playing && [[ $previous != "$release" ]]; then
        switch_to "$previous"
        systemctl restart catbox.service || true
        refuse "The new version did not start, so the old one is back. See the log above."
    fi
    echo "The box is installed but has not started; it keeps trying. For the cure: catbox doctor"
}

# Only a new install asks: an upgrade never opens a port that was shut.
offer_pages() {
    local answer=yes
    if [[ -z $agreed ]]; then
        echo "Phones and a TV on your home network can show the scores. To control the game they"
        echo -n "need a code, which the box says aloud. Serve the pages? [Y/n] "
        read -r answer || answer=no
    fi
    if [[ ! ${answer,,} =~ ^(y|yes|)$ ]]; then
        echo "To serve them later, set enabled = true and listen = \"0.0.0.0\" under [web] in $SETTINGS"
        return
    fi
    as_catbox "$release/bin/python" -I - "$SETTINGS" <<'PYTHON'
import sys
from pathlib import Path
from catbox.settings.editing import change_settings
change_settings(Path(sys.argv[1]), {"web": {"enabled": True, "listen": "0.0.0.0"}})
PYTHON
    if systemd_is_running; then systemctl restart catbox.service 2> /dev/null || true; fi
    echo "The pages are at http://$HOSTNAME.local:8228"
}

agreed=$* is_new=false
case "$*" in
    "" | --yes) ;;
    -h | --help) echo "$USAGE" && exit ;;
    *) refuse "$USAGE" ;;
esac
take_charge
check_system
install_packages
build_release
add_extras
install_files
fetch_model
previous=$(readlink "$HOME_DIR/current" || true)
switch_to "$release"
if systemd_is_running; then start_service "$previous"; fi
find "$HOME_DIR/releases" -mindepth 1 -maxdepth 1 -not -path "$release" -exec rm -rf {} +

boot=$(boot_file)
if [[ -n $boot ]]; then
    "$here/boot-settings.sh" add "$boot" "$@"
else
    echo "There is no config.txt, so this is not a Pi: the boot settings are left alone."
fi
if $is_new; then offer_pages; fi
sync
step "Done. The box plays at power-on. Next: catbox setup, then catbox doctor"
