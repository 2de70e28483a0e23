"""The speaker: an ALSA card where there is one, otherwise the system's player."""
