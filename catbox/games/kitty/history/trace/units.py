"""The unit of a trace's times, from the heading of their column."""

import re

from catbox.core.errors import Refusal, quoted
from catbox.core.time import MS, SECOND

UNITS = {
    name: nanoseconds
    for names, nanoseconds in (
        ("ns nsec nanosecond nanoseconds", 1),
        ("us \u00b5s \u03bcs usec microsecond microseconds", 1000),
        ("ms msec msecs millis millisec millisecs millisecond milliseconds", MS),
        ("s sec secs second seconds", SECOND),
        ("min mins minute minutes", 60 * SECOND),
    )
    for name in names.split()
}
# Where a heading puts its unit: Time [s], Time (s), time/s, time_s or Time in seconds.
_STATED = re.compile(r"[\[({/].*|(?<=time)_(?!stamp).*|\bin\s.*", re.IGNORECASE)


def words_of(heading: str) -> list[str]:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|S\b)|['\u2019]s\b", " ", heading).lower()
    joined = re.fullmatch(r"time(\w\w+)", parted.strip())
    return ["time", joined[1]] if joined and joined[1] in UNITS else re.findall(r"[^\W_]+", parted)


def named_units(heading: str) -> set[int]:
    return {UNITS[word] for word in words_of(heading) if word in UNITS}


def unit_of(heading: str, row: int) -> int:
    """The unit that a heading names, in nanoseconds. With none, it is milliseconds."""
    named, stated = named_units(heading), _STATED.search(heading)
    if not named and not stated:
        return MS
    if len(named) == 1 and not (stated and re.search(r"\d\s*[^\W\d]|:", stated[0])):
        return named.pop()
    raise Refusal(
        f"Row {row}: the unit of {quoted(heading)} is not known. "
        "Give the times in min, s, ms, us or ns, under a heading such as time_ms."
    )
