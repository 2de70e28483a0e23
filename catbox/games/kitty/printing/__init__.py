"""The mat and its mice, as a true-scale PDF."""
