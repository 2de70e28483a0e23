"""Turns the words of a cue into samples. Knows nothing of devices or of time."""
