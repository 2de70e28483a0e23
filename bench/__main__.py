"""`make bench` runs every part, and `make bench ARGS="edges cards"` only those."""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

# Each names a module here, whose `measure(scratch: Path)` yields Figures.
PARTS = (
    "finishes",
    "races",
    "pace",
    "family",
    "solo",
    "edges",
    "footprint",
    "verdicts",
    "scaling",
    "journal",
    "displays",
    "cards",
    "listening",
    "party",
)


def meets_its_targets(part: str) -> bool:
    print(f"\n== {part}", flush=True)
    met = True
    with TemporaryDirectory() as scratch:
        for figure in import_module(f"bench.{part}").measure(Path(scratch)):
            print(figure, flush=True)
            met &= figure.met
    return met


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}. Choose from: {', '.join(PARTS)}.")
    if missed := [part for part in parts if not meets_its_targets(part)]:
        sys.exit(f"\nA target was missed in: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
