"""A report to send when asking for help. It holds only what is known not to be personal."""

import platform
from typing import TYPE_CHECKING, Any

from msgspec import json, to_builtins

from catbox.app.doctor.examine import examine
from catbox.app.doctor.system import System
from catbox.core.language import current, in_english

if TYPE_CHECKING:
    from catbox.app.assembly import Rig

_LIBRARIES = ("catbox", "gpiod", "gpiozero", "adafruit-blinka", "onnxruntime", "piper-tts")
_HARDWARE = ("pins", "inputs", "die", "sound", "microphone", "displays", "power")
_CHOICES = ("backend", "driver", "shape", "order", "kind", "sensor", "active", "pull")


def report(rig: "Rig") -> str:
    system, settings = System(rig=rig), rig.settings
    lines = [f"{name} {version}" for name in _LIBRARIES if (version := system.version_of(name))]
    lines += [
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}",
        f"Language {current()}, {rig.plan.pins} pins, installed: {system.is_installed}",
        "",
    ]
    with in_english():
        for finding in examine(system, rig.plan.config, rig.folder.path):
            lines.append(f"{finding.status:<5} {finding.check:<15} {finding.impersonal}")
    lines.append("")
    for section in _HARDWARE:
        values = _impersonal(to_builtins(getattr(settings, section)))
        lines.append(f"{section}: {json.encode(values).decode()}")
    return "\n".join(lines) + "\n"


def _impersonal(value: Any, key: str = "") -> Any:
    """Settings, with an ellipsis for any text that somebody was free to type."""
    if isinstance(value, dict):
        return {key: _impersonal(each, key) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_impersonal(each) for each in value]
    return "…" if isinstance(value, str) and value and key not in _CHOICES else value
