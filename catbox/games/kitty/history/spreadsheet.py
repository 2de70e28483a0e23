"""What a CSV file needs, to open as it was meant in a spreadsheet."""

import re

BOM = "\ufeff"  # without it, Excel takes UTF-8 for something else
# Where a cell could start, even for a spreadsheet that splits at semicolons, and would be taken
# for a formula, a number or a date. The escapes are the full-width signs.
_NOT_TEXT = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20\d])')


def as_text(name: str) -> str:
    return _NOT_TEXT.sub("'", name)
