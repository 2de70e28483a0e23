"""Hearing the Cat call: from a sound card, or a recording, to `Heard` events."""
