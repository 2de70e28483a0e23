"""The cards, the moves and the scores. No clock and no I/O."""
