"""The box in a terminal: what it prints, and the keys it takes."""
