#!/bin/bash
# Takes away what install.sh put in place. Games and settings stay unless --purge is given.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=catbox/system/common.sh
source "$here/common.sh"

USAGE="Usage: sudo $0 [--yes] [--purge]    (--purge deletes the games and settings too)"
yes=() purge=false
for option in "$@"; do
    case $option in
        --yes) yes=(--yes) ;;
        --purge) purge=true ;;
        -h | --help) echo "$USAGE" && exit ;;
        *) refuse "$USAGE" ;;
    esac
done
take_charge

if $purge && ((${#yes[@]} == 0)); then
    echo -n "Delete every game in $GAMES, and the settings, for good? [y/N] "
    read -r answer || answer=no
    [[ ${answer,,} =~ ^(y|yes)$ ]] || refuse "Nothing was changed. Leave out --purge to keep them."
fi

if [[ -e ${FILES[catbox.service]} ]]; then
    if systemd_is_running; then systemctl stop catbox.service catbox-power-off.path; fi
    systemctl --quiet disable catbox.service
fi
if [[ -e $CARD_UNIT ]]; then systemctl --quiet disable catbox-card.service; fi
boot=$(boot_file)
if [[ -n $boot ]]; then bash "$here/boot-settings.sh" remove "$boot" "${yes[@]}"; fi
rm -rf "${FILES[@]}" "$CARD_UNIT" "$CARD" "$HOME_DIR" "$MODELS" /run/catbox
if systemd_is_running; then
    systemctl daemon-reload
    udevadm control --reload
fi

if $purge; then
    rm -rf "$GAMES" "$(dirname "$SETTINGS")"
    if id catbox &> /dev/null; then userdel catbox; fi
fi

step "catbox is uninstalled."
$purge || echo "The games are still in $GAMES and the settings in $SETTINGS."
