"""Draws the pictures and the pin table from catbox's default settings."""
