# shellcheck shell=bash disable=SC2154
# For the installer: what an update keeps, so that it can be undone even after a pulled plug.

# The link to the old release, and its units. It exists only while the new release is on trial.
UNDO=$HOME_DIR/undo.tar
# The games and settings hold names, so their copy lies where forgetting somebody reaches it.
BACKUP=$GAMES/before-update

all_but_the_backup() {
    as_catbox find "$GAMES" -mindepth 1 -maxdepth 1 -not -name 'before-update*' -not -type s "$@"
}

back_up() {
    step "Backing up the games and settings"
    chown -RP catbox:catbox "$GAMES" "$(dirname "$SETTINGS")"
    as_catbox rm -rf "$BACKUP" "$BACKUP.new"
    as_catbox mkdir -p "$BACKUP.new/games"
    all_but_the_backup -exec cp -a -t "$BACKUP.new/games" {} +
    as_catbox cp -a "$(dirname "$SETTINGS")" "$BACKUP.new/settings"
    as_catbox mv "$BACKUP.new" "$BACKUP"
    tar -cPf "$UNDO.new" --ignore-failed-read "$HOME_DIR/current" "${FILES[@]}" 2> /dev/null
    sync
    mv "$UNDO.new" "$UNDO"
    sync
}

# Safe to repeat.
go_back() {
    [[ -e $UNDO ]] || return 0
    step "Going back to the old version, with its games and settings"
    if systemd_is_running; then systemctl stop catbox.service; fi
    if [[ -d $BACKUP ]]; then
        all_but_the_backup -exec rm -rf {} +
        as_catbox cp -a "$BACKUP/games/." "$GAMES"
        as_catbox cp -a "$BACKUP/settings/." "$(dirname "$SETTINGS")"
    fi
    rm -f "${FILES[@]}"
    tar -xPf "$UNDO"
    end_trial
    if systemd_is_running; then systemctl daemon-reload; fi
}

end_trial() {
    sync
    rm -f "$UNDO" "$UNDO.from-card"
    sync
}
