"""Kitty Cat, as the rest of the box knows it."""

from catbox.games.kitty.commands import Command
from catbox.games.kitty.host import KittyHost
from catbox.games.kitty.lines import LINES
from catbox.games.kitty.record import KEY
from catbox.games.stage import Kind

KIND = Kind(KEY, "What's the time Kitty Cat?", KittyHost, Command, LINES)
