"""A party on a real box: its files, its mat, the other boxes and its routes."""
