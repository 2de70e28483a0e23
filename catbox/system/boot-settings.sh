#!/bin/bash
# Adds catbox's lines to a Pi's config.txt, or takes them out. Shows the change, asks, backs up.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=catbox/system/common.sh
source "$here/common.sh"

[[ ${1-} =~ ^(add|remove)$ && -f ${2-} && ${3---yes} == --yes ]] ||
    refuse "Usage: $0 add|remove CONFIG_TXT [--yes]"
action=$1 file=$2 agreed=${3-}

FIRST="# catbox begins"
LAST="# catbox ends"
BLOCK=$(< "$here/config.txt")
# An editor on Windows may have changed the line endings.
ours="/^$FIRST\r\?$/,/^$LAST\r\?$/"

if [[ $action == add ]] && is_plain_debian "$file"; then
    refuse "Debian rewrites $file and ignores dtparam, so the LED die needs Raspberry Pi OS."
fi

marks=$(tr -d '\r' < "$file" | { grep -axF -e "$FIRST" -e "$LAST" || true; })
[[ -z $marks || $marks == "$FIRST"$'\n'"$LAST" ]] ||
    refuse "$file must have one '$FIRST' and then one '$LAST', or neither. Mend it by hand."

wanted=$([[ $action == remove ]] || echo "$BLOCK")
[[ $(sed -n "${ours}p" "$file" | tr -d '\r') != "$wanted" ]] || exit 0

draft=$file.catbox-draft
trap 'rm -f "$draft"' EXIT
sed "${ours}d" "$file" > "$draft"
if [[ $action == add ]]; then
    [[ -z $(tail -c 1 "$draft") ]] || echo >> "$draft"
    echo "$BLOCK" >> "$draft"
fi

diff --text --unified=2 --label "$file, now" --label "$file, after" "$file" "$draft" || true
if ! agrees "Make this change?"; then
    echo "$file is unchanged. To make the change later: sudo $0 $action $file"
    exit 0
fi

number=1
while [[ -e $file.catbox-backup-$number ]]; do number=$((number + 1)); done
cp "$file" "$file.catbox-backup-$number"
# The Pi cannot boot from half a file: both are on the card before one takes the other's place.
sync "$file.catbox-backup-$number" "$draft"
mv "$draft" "$file"
sync "$(dirname "$file")"
echo "The old file is $file.catbox-backup-$number. The change takes effect after: sudo reboot"
