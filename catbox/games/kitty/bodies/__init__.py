"""The mat, the mice and the bowl as things with a size, and a simulator that moves them."""
