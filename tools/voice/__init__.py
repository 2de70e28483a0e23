"""Makes the clips that ship in catbox/devices/audio/clips/. See docs/sound.md."""
