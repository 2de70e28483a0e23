"""Kitty Cat's commands."""
