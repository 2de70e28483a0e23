#!/bin/bash
# Unpacks Debian's packages into FOLDER. None of their code runs, so nothing is emulated yet.
# Usage: unpack.sh FOLDER SUITE ARCHITECTURE PACKAGE...
set -euo pipefail

folder=$1 suite=$2 architecture=$3
shift 3
rm -rf --one-file-system "$folder"

# shellcheck disable=SC2016
mmdebstrap --quiet --variant=extract --mode=root --skip=check/qemu \
    --architectures="$architecture" --include="$*" \
    --setup-hook='for top in bin sbin lib; do mkdir -p "$1/usr/$top"; ln -s usr/$top "$1"; done' \
    "$suite" "$folder"

# What the packages' own scripts would have made.
mkdir -p "$folder"/{dev,proc,sys,run,root,tmp}
echo 'root:x:0:0:root:/root:/bin/sh' > "$folder/etc/passwd"
printf 'root:x:0:\n' > "$folder/etc/group"
