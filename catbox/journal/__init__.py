"""Games as numbered pages in SQLite. It knows nothing of any game's rules."""
