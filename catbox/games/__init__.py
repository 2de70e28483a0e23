"""The games. Each is one folder, which the rest of the box knows only by its `Kind`."""
