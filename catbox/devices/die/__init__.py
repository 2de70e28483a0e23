"""The LED die: what it looks like, and the pixels that show it."""
