"""The games. Each is one folder, with no clock and no I/O of its own."""
