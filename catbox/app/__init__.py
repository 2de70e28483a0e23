"""Puts a box together from its parts, and gives it a command line."""
