"""A party: heats of Kitty Cat on one mat or many, with standings, a final and certificates."""
