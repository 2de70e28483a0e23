"""Simulated hands on simulated pins."""
