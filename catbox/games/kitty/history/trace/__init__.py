"""A game as a CSV file that a person can read, type or save from a spreadsheet."""
