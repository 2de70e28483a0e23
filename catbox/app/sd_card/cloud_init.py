"""Adds catbox's one command to the files that Imager wrote for cloud-init."""

import json
import re
import secrets

import yaml

from catbox.app.sd_card.finding import WRITE_IT
from catbox.core.errors import Refusal

SCRIPT = "/boot/firmware/catbox/card.sh"
# `bootcmd` runs at every boot. `runcmd` runs once, even if the plug is pulled meanwhile.
COMMAND = ["sh", "-c", f"if [ -f {SCRIPT} ]; then bash {SCRIPT} boot; fi"]


def has_command(user_data: str) -> bool:
    return COMMAND in (_parsed(user_data).get("bootcmd") or [])


def with_command(user_data: str) -> str:
    """The text is only added to, so every line of Imager's stays as it was."""
    before, item = _parsed(user_data), json.dumps(COMMAND)
    root = yaml.compose(user_data, yaml.SafeLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    commands = {key.value: value for key, value in pairs}.get("bootcmd")
    if commands is None:
        at = len(user_data)
        gap = "" if user_data.endswith("\n") else "\n"
        added = f"{gap}bootcmd:\n  - {item}\n"
    elif not isinstance(commands, yaml.SequenceNode):  # the key has nothing after it
        at, added = commands.start_mark.index, f" [{item}]"
    elif commands.flow_style:
        at, added = commands.start_mark.index + 1, f"{item}, "
    else:
        at = user_data.rindex("-", 0, commands.value[0].start_mark.index)
        indent = user_data[:at].rpartition("\n")[2]
        added = f"- {item}\n{indent}"
    after = user_data[:at] + added + user_data[at:]
    if _parsed(after) != before | {"bootcmd": [COMMAND, *(before.get("bootcmd") or [])]}:
        raise _unusable("is laid out in a way that cannot be added to")
    return after


def as_new_instance(meta_data: str, cmdline: str) -> tuple[str, str]:
    """cloud-init reads user-data again only if these two name another instance."""
    name = f"catbox-{secrets.token_hex(4)}"
    others = re.sub(r"(?m)^instance-id:.*\n?", "", meta_data)
    return f"instance-id: {name}\n{others}", re.sub(r"(?<=;i=)[^;\s]+", name, cmdline)


def _parsed(user_data: str) -> dict[str, list[object] | None]:
    if not user_data.lstrip().startswith("#cloud-config"):
        raise _unusable("does not begin with #cloud-config")
    try:
        settings = yaml.safe_load(user_data) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        raise _unusable("is not YAML that cloud-init could read") from None
    if not isinstance(settings, dict) or not isinstance(settings.get("bootcmd"), list | None):
        raise _unusable("is not what cloud-init expects")
    return settings


def _unusable(why: str) -> Refusal:
    return Refusal(f"The card's user-data {why}. {WRITE_IT}")
