"""Cats Chase Mice, as the rest of the box knows it."""

from catbox.core.game import Kind
from catbox.core.language import N_
from catbox.games.cards.play.commands import Command
from catbox.games.cards.play.host import CardsHost
from catbox.games.cards.rules.record import KEY
from catbox.games.cards.text import LINES

KIND = Kind(KEY, N_("Cats Chase Mice"), CardsHost, Command, LINES)
