"""Pins, lights, displays, sound and the terminal. Each imports its library only when used."""
