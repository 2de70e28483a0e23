"""Learns how a mat is wired by watching someone use it, and writes that into the settings."""
