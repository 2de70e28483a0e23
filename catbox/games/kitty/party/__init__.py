"""A party: heats of Kitty Cat, standings and a final. Pure; `app/party` gives it a box."""
