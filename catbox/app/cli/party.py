from catbox.games.kitty.party.cli import party_command  # noqa: F401
