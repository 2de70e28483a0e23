"""The voice: words to samples, and samples to an ALSA card or the system's player."""
