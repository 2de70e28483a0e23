#!/bin/bash
# The `catbox` command of an installed box: runs a command on the service's settings and games.
set -euo pipefail

PROGRAM=/opt/catbox/current/bin/catbox
FOLDERS=(/etc/catbox /var/lib/catbox /var/cache/catbox)

command=${1-}
[[ $command != --verbose ]] || command=${2-}

# Help, traces, the deck and practice games need nothing of the service's.
case " $command $* " in
    "   " | " -"* | *" -h "* | *" --help "* | " score "* | " deck "* | " sd-card "* | \
        *" --sim "* | *" --bots "* | *" --fast "*)
        exec "$PROGRAM" "$@"
        ;;
esac

((EUID == 0)) || exec sudo -- "$0" "$@"
export CATBOX_CONFIG=/etc/catbox/catbox.toml CATBOX_DATA=/var/lib/catbox
export HF_HOME=/var/cache/catbox
# A desktop's sound server is out of the service's reach, so it must not be tried in its place.
unset XDG_RUNTIME_DIR PULSE_SERVER
as_service=(setpriv --reuid=catbox --regid=catbox --init-groups)

if [[ $command == doctor ]]; then
    # It must see what the service sees.
    as=("${as_service[@]}")
    cd /
else
    # Files that a person names, such as a backup, are read and written as that person.
    person=${SUDO_USER:-root}
    groups=$({ id -G "$person" && id -G catbox; } | xargs | tr ' ' ,)
    as=(setpriv --reuid="$(id -u "$person")" --regid="$(id -g "$person")" --groups="$groups")
fi

stopped=false
hand_back() {
    chown -RP catbox:catbox "${FOLDERS[@]}"
    if $stopped && ! systemctl start catbox.service 2> /dev/null; then
        echo "The box has not started; it keeps trying. See why with: journalctl -u catbox" >&2
    fi
}
trap hand_back EXIT

# These need the pins, the speaker or the journal to themselves. The rest work beside the box.
needs_the_box() {
    [[ $command =~ ^(play|cards|setup|doctor|calibrate|restore)$ ]] ||
        [[ $command == party && ! " $* " =~ \ --(results|check|forget)\  ]]
}

if needs_the_box "$@" && [[ -d /run/systemd/system && $(systemctl is-active catbox.service) =~ ^activ ]]; then
    echo "The box stops while this runs." >&2
    stopped=true
    systemctl stop catbox.service
fi

# SQLite makes its files unwritable by the group, whatever the umask.
"${as_service[@]}" chmod -R g+rwX "${FOLDERS[@]}" || true
"${as[@]}" "$PROGRAM" "$@"
