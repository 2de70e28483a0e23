"""One line of the benchmark's table."""

from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    found: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = f"{'met' if self.met else 'MISSED'}: {self.target}" if self.target else ""
        return f"{self.measure:44}{self.found:72}{verdict}".rstrip()


def against_mpf(
    measure: str, unit: str, values: Sequence[float], *, most: float = 0, least: float = 0
) -> Figure:
    """`values` are catbox's, MPF's and the plain program's. With no limit, it is only printed."""
    ours, mpf, plain = (f"{value:,.0f}" for value in values)
    ratio = values[0] / values[1]
    found = f"{ratio:.2f} of MPF   (catbox {ours}, MPF {mpf}, plain {plain} {unit})"
    if most:
        return Figure(measure, found, f"at most {most}", ratio <= most)
    if least:
        return Figure(measure, found, f"at least {least}", ratio >= least)
    return Figure(measure, found)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
