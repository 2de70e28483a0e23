"""Cats Chase Mice, as the rest of the box knows it."""

from catbox.games.cards.commands import Command
from catbox.games.cards.host import CardsHost
from catbox.games.cards.lines import LINES
from catbox.games.cards.record import KEY
from catbox.games.stage import Kind

KIND = Kind(KEY, "Cats Chase Mice", CardsHost, Command, LINES, secret=True)
