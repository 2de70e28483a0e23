"""Stored games, read back: results, records, replays and traces."""
