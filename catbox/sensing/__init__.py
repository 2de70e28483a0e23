"""From raw edges to moves. No clock and no I/O."""
