"""The deck of Cats Chase Mice, nine cards to a sheet."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from catbox.games.cards.deck import DECK
from catbox.paper.deck_art import HEIGHT, WIDTH, Pictures
from catbox.paper.sheet import Booklet, Paper

CARD_WIDTH = 59.0  # mm: the largest at which three rows and their marks fit on Letter
CARD_HEIGHT = CARD_WIDTH * HEIGHT / WIDTH
ACROSS = 3
MARK = 3.0


def deck_booklet(paper: Paper, *, backs: bool) -> Booklet:
    """Each sheet is centred, so that its backs line up when printed on the other side."""
    booklet, pictures = Booklet("Cats Chase Mice"), Pictures()
    for first in range(0, len(DECK), ACROSS**2):
        cards = [str(card) for card in DECK[first : first + ACROSS**2]]
        _lay_out(booklet.sheet(paper), paper, pictures, cards)
        if backs:
            _lay_out(booklet.sheet(paper), paper, pictures, ["back"] * len(cards))
    return booklet


def _lay_out(pen: Canvas, paper: Paper, pictures: Pictures, cards: Sequence[str]) -> None:
    left = (paper.width - ACROSS * CARD_WIDTH) / 2
    bottom = (paper.height - ACROSS * CARD_HEIGHT) / 2
    for cut in range(ACROSS + 1):
        x, y = left + cut * CARD_WIDTH, bottom + cut * CARD_HEIGHT
        for end in (bottom - MARK, paper.height - bottom):
            pen.line(x, end, x, end + MARK)
        for end in (left - MARK, paper.width - left):
            pen.line(end, y, end + MARK, y)
    for place, card in enumerate(cards):
        row, column = divmod(place, ACROSS)
        y = bottom + (ACROSS - 1 - row) * CARD_HEIGHT
        pictures.draw(pen, card, left + column * CARD_WIDTH, y, CARD_WIDTH)
