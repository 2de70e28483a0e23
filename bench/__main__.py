"""`make bench`: every target, as ratios from one run. Name some parts to run only those."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

MEASURES = ("finishes", "edges", "footprint", "verdicts", "scaling")
SCRIPTS = ("journal", "displays", "cards")  # each prints a table of its own


def meets_its_targets(part: str) -> bool:
    print(f"\n== {part}", flush=True)
    if part in SCRIPTS:
        return subprocess.run([sys.executable, "-m", f"bench.{part}"], check=False).returncode == 0
    met = True
    with TemporaryDirectory() as scratch:
        for figure in import_module(f"bench.{part}").measure(Path(scratch)):
            print(figure, flush=True)
            met &= figure.met
    return met


parts = sys.argv[1:] or (*MEASURES, *SCRIPTS)
if not {*parts} <= {*MEASURES, *SCRIPTS}:
    sys.exit(f"The parts are: {', '.join((*MEASURES, *SCRIPTS))}.")
if missed := [part for part in parts if not meets_its_targets(part)]:
    sys.exit(f"\nA target was missed in: {', '.join(missed)}.")
