from catbox.games.kitty.party.output import PartyOutput  # noqa: F401
