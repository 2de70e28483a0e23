"""The words that every part of the box shares. No clock and no I/O."""
