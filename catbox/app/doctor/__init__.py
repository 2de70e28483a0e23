"""Checks a machine and the things plugged into it, and gives the cure for what is wrong."""
