"""Kitty Cat, as the rest of the box knows it."""

from catbox.core.game import Kind
from catbox.core.language import N_
from catbox.games.kitty.play.host import KittyHost
from catbox.games.kitty.rules.commands import Command
from catbox.games.kitty.rules.record import KEY
from catbox.games.kitty.text import LINES

KIND = Kind(KEY, N_("What's the time Kitty Cat?"), KittyHost, Command, LINES)
