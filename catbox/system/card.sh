#!/bin/bash
# Runs from the SD card. cloud-init calls it with `boot`, and catbox-card.service with `install`.
# The wheel stays on the card until it has been dealt with, so a pulled plug only delays that.
set -uo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=catbox/system/common.sh
source "$here/common.sh"

WORK=/var/tmp/catbox-card
SAID=/run/catbox-card # a file for each line that has been said since the power came on
BETWEEN_REMINDERS=180 # seconds

at_boot() {
    cmp -s "$here/catbox-card.service" "$CARD_UNIT" && systemctl -q is-enabled catbox-card && return
    cp --no-preserve=mode "$here/catbox-card.service" "$CARD_UNIT"
    systemctl --quiet enable catbox-card.service
    systemctl --no-block start catbox-card.service
}

# Says a line on every sound card, unless it was said lately. English needs no speech engine.
say() {
    local sound=$here/say/$1.wav words=$here/say/$1.txt card playing=()
    [[ -z $(find "$SAID/$1" -newermt "-$BETWEEN_REMINDERS seconds" 2> /dev/null) ]] || return 0
    touch "$SAID/$1"
    cat "$words"
    if [[ $language != en ]] &&
        espeak-ng -v "$(< "$here/say/voice")" -f "$words" -w "$SAID/speech.wav" 2> /dev/null; then
        sound=$SAID/speech.wav
    fi
    for card in /proc/asound/card[0-9]*; do
        timeout 30 aplay --quiet --device "plughw:${card##*card}" "$sound" 2> /dev/null &
        playing+=($!)
    done
    wait "${playing[@]}" || true
}

# wait_for FILE SECONDS
wait_for() {
    local waited
    for ((waited = 0; waited < $2; waited++)); do
        [[ -e $1 ]] || sleep 1
    done
}

# A Pi has no battery clock, and downloads fail while its date is wrong.
wait_for_network() {
    if nm-online --quiet --timeout 45 && systemctl --quiet is-active systemd-timesyncd; then
        wait_for /run/systemd/timesync/synchronized 30
    fi
}

run_installer() {
    rm -rf "$WORK"
    python3 -m zipfile --extract "$wheel" "$WORK" || return "$BROKEN"
    bash "$WORK/catbox/system/install.sh" --yes --wheel "$wheel" --language "$language"
}

# The installer, with a word now and then so that nobody pulls the plug.
run_installer_aloud() {
    local status
    (while sleep "$BETWEEN_REMINDERS"; do say install_busy; done) &
    local reminder=$!
    run_installer 2>&1 | tee "$SAID/log"
    status=$?
    kill "$reminder"
    rm -rf "$WORK"
    return "$status"
}

# Leaves the log where a laptop can read it, and starts the box if there is one.
finish() {
    say "$1"
    cat "$here/say/$1.txt" "$SAID/log" > "$here/last-install.txt"
    sync
    if [[ -e $HOME_DIR/current ]]; then systemctl --no-block start catbox.service; fi
    exit 0
}

run_from_card() {
    local wheels=("$here"/catbox-*.whl) is_update=false
    wheel=${wheels[0]} language=$(< "$here/language")
    mkdir -p "$SAID"
    if [[ -e $HOME_DIR/current ]]; then
        is_update=true
        say install_update
    elif [[ ! -e $SAID/install_begun ]]; then
        say install_begun
        # The radio is off until there is a country. Imager turns it on only if given a network.
        if grep -q ieee80211_regdom= /proc/cmdline; then nmcli radio wifi on; fi
        wait_for /run/cloud-init/result.json 180 # until then, cloud-init has apt to itself
    fi
    wait_for_network
    run_installer_aloud
    case $?,$is_update in
        "$OFFLINE",true) finish install_later ;;
        "$OFFLINE",false) say install_offline; exit 1 ;; # systemd tries again
        0,*) rm "$wheel"; finish install_done ;;
        *,true) rm "$wheel"; finish install_undone ;;
        *,false) finish install_failed ;;
    esac
}

case ${1-} in
    boot) at_boot ;;
    install) run_from_card ;;
    *) refuse "This is run by the box itself. To prepare a card, use: catbox sd-card" ;;
esac
