"""The mat, its mice and a card of the buttons, as a true-scale PDF."""
