"""A match at the table, from the lobby to the winner. No clock and no I/O."""
