"""Kitty Cat's games in the journal: results, export, corrections and their routes."""
