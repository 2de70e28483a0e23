"""Makes the clips that ship in catbox/voice/clips/. See docs/sound.md."""
