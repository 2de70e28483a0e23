"""The bots. Each is a pure function of what it may know, and of a seed for its whims."""
