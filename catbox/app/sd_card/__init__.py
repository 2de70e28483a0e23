"""Puts catbox on a Pi's SD card, from any laptop. The box's side is catbox/system/card.sh."""
