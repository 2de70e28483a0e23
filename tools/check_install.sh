#!/usr/bin/env bash
# Installs the last commit from a git URL, and the folder itself, then plays outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
python3 -m venv venv

for source in "git+file://$checkout" "$checkout"; do
    venv/bin/pip uninstall --quiet --yes catbox 2>/dev/null
    venv/bin/pip install --quiet --constraint "$checkout/catbox/system/constraints.txt" "$source"
    venv/bin/catbox play --sim --bots --fast --seed 1 --data data --record game.csv >played
    grep 'The winner' played
    venv/bin/catbox score game.csv | grep Winner
    venv/bin/catbox cards --bots --fast --seed 1 --data data | tail -n 1
    # The voice and the pages are not Python, so a wheel could lose them unnoticed.
    installed=$(venv/bin/python -c 'import catbox; print(catbox.__path__[0])')
    git -C "$checkout/catbox" ls-files | (cd "$installed" && xargs ls >/dev/null)
done

# A game from another package: its own tests, and then a whole game on the installed box.
cp -r "$checkout/examples/copycat" example
venv/bin/pip install --quiet ./example pytest
mv example/test_copycat.py .
venv/bin/pytest --quiet test_copycat.py
timeout 120 venv/bin/python "$checkout/tools/play_copycat.py"
