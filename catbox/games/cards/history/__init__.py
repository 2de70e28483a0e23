"""Stored matches, read back."""
