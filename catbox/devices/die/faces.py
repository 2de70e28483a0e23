"""Which pixels stand for a colour, so that nobody has to tell colours apart."""

from catbox.core.inputs import COLOURS

# Where each pixel of a face lies, as (row, column): the centre, then clockwise from top right.
PIP_PLACES = ((1, 1), (0, 2), (1, 2), (2, 2), (2, 0), (1, 0), (0, 0))
_FACES = ({0}, {1, 4}, {0, 1, 4}, {1, 3, 4, 6}, {0, 1, 3, 4, 6}, {1, 2, 3, 4, 5, 6})


def pips(colour: str) -> tuple[bool, ...]:
    """Which of `PIP_PLACES` are lit: one for red, and so on round the mat to six for white."""
    face = _FACES[COLOURS.index(colour)]
    return tuple(pip in face for pip in range(len(PIP_PLACES)))


def sector(colour: str, size: int) -> tuple[bool, ...]:
    """Which pixels of a ring are lit: the sixth that points at the colour's slot."""
    sixth = COLOURS.index(colour)
    return tuple(pixel * len(COLOURS) // size == sixth for pixel in range(size))
