"""Every line that the box and its games speak."""

from catbox.core.catalogue import kinds
from catbox.devices.audio.vocabulary import LINES


def all_lines() -> dict[str, str]:
    """What each spoken clip says, by key."""
    lines = dict(LINES)
    for kind in kinds().values():
        for key, text in kind.lines.items():
            if lines.setdefault(key, text) != text:
                raise ValueError(f"The clip {key} cannot say both {lines[key]!r} and {text!r}.")
    return lines
