"""Hearing the Cat call: from a sound card, or a recording, to `Heard` events."""

import os

# Unless this is set before it is imported, onnxruntime reports its use to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
