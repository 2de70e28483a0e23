"""The voice: words to samples, and samples to an ALSA card or the system's player."""

import os

# Piper runs on onnxruntime, which reports its use to its makers unless this is set first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
