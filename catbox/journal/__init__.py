"""Every game, kept in SQLite: resume, history, records, corrections and exports."""
