"""The loop that joins pins, a game and its outputs."""
