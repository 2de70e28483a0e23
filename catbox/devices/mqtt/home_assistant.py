"""The retained messages by which Home Assistant discovers the box."""

from collections.abc import Sequence
from importlib.metadata import version

from msgspec import json

BUTTONS = ("start", "pause", "undo")


def discovery(name: str, event_types: Sequence[str], commands: bool) -> dict[str, bytes]:
    """Payloads by topic. An empty one takes away a button that an earlier run put there."""
    base = f"catbox/{name}"
    device = {
        "identifiers": [f"catbox_{name}"],
        "name": "catbox" if name == "catbox" else f"catbox {name}",
        "model": "catbox",
        "sw_version": version("catbox"),
    }
    while_on = {"availability_topic": f"{base}/status"}
    entities: dict[tuple[str, str], dict[str, object]] = {
        ("binary_sensor", "online"): {
            "state_topic": f"{base}/status",
            "device_class": "connectivity",
            "payload_on": "online",
            "payload_off": "offline",
        },
        ("event", "game"): {
            "state_topic": f"{base}/events",
            "event_types": list(event_types),
            "value_template": "{{ dict(value_json, event_type=value_json.type) | tojson }}",
            **while_on,
        },
        ("sensor", "winner"): {
            "state_topic": f"{base}/scores",
            "value_template": "{{ value_json.winners | join(', ') or None }}",
            "json_attributes_topic": f"{base}/scores",
            **while_on,
        },
    }
    for button in BUTTONS:
        press = {"command_topic": f"{base}/command", "payload_press": f'{{"do":"{button}"}}'}
        entities["button", button] = {**press, **while_on} if commands else {}
    messages = {}
    for (component, key), entity in entities.items():
        unique = f"catbox_{name}_{key}"
        whole = {"name": key.title(), "unique_id": unique, "device": device, **entity}
        topic = f"homeassistant/{component}/{unique}/config"
        messages[topic] = json.encode(whole) if entity else b""
    return messages
