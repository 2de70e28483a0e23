"""From a timeline of edges and calls to verdicts and scores. No clock and no I/O."""
