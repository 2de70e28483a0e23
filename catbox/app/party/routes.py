from catbox.games.kitty.party.routes import routes  # noqa: F401
