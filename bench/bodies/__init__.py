"""Mice, a bowl and the hands that move them, simulated by MuJoCo on the mat's own plan."""
