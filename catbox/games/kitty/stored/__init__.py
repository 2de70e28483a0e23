"""Kitty Cat's games in the journal: corrections, and the routes of the records."""
