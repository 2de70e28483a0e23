"""Cats Chase Mice, the memory card game."""
