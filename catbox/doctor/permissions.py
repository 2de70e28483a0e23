"""Whether this user may use the pins, the die, the speaker and the displays."""

from collections.abc import Iterable, Iterator

from catbox.doctor.finding import Check, Finding
from catbox.doctor.machine import Machine

PERMISSIONS = Check("permissions")
_BOTH_WAYS = 0o060  # the group may read and write


def check_permissions(machine: Machine, devices: Iterable[str]) -> Iterator[Finding]:
    present = [device for device in devices if machine.exists(device)]
    barred = {_cure(machine, device): device for device in present if not machine.may_use(device)}
    for cure, device in barred.items():
        yield PERMISSIONS.fail(f"This user may not use {device}.", cure)
    if not present:
        yield PERMISSIONS.note("There is no device here that needs any.")
    elif not barred:
        yield PERMISSIONS.ok("This user may use every device that catbox needs.")


def _cure(machine: Machine, device: str) -> str:
    file = machine.path(device).stat()
    group = _names(machine, "/etc/group").get(str(file.st_gid), "root")
    if group == "root" or file.st_mode & _BOTH_WAYS != _BOTH_WAYS:
        return "Run `sudo systemd/install.sh`, whose udev rules give it to a group, and reboot."
    user = _names(machine, "/etc/passwd").get(str(machine.user_id), "$USER")
    return f"Run `sudo usermod -aG {group} {user}`, then log in again or reboot."


def _names(machine: Machine, file: str) -> dict[str, str]:
    rows = (line.split(":") for line in machine.read(file).splitlines())
    return {row[2]: row[0] for row in rows if len(row) > 2}
