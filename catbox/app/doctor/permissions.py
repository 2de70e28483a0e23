"""Whether this user may use the pins, the die, the speaker and the displays."""

from collections.abc import Iterable, Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System

PERMISSIONS = Check("permissions")
_BOTH_WAYS = 0o060  # the group may read and write


def check_permissions(system: System, devices: Iterable[str]) -> Iterator[Finding]:
    present = [device for device in devices if system.exists(device)]
    barred = {_cure(system, device): device for device in present if not system.may_use(device)}
    for cure, device in barred.items():
        yield PERMISSIONS.fail(f"This user may not use {device}.", cure)
    if not present:
        yield PERMISSIONS.note("There is no device here that needs any.")
    elif not barred:
        yield PERMISSIONS.ok("This user may use every device that catbox needs.")


def _cure(system: System, device: str) -> str:
    file = system.path(device).stat()
    group = _names(system, "/etc/group").get(str(file.st_gid), "root")
    if group == "root" or file.st_mode & _BOTH_WAYS != _BOTH_WAYS:
        return "Run `sudo systemd/install.sh`, whose udev rules give it to a group, and reboot."
    user = _names(system, "/etc/passwd").get(str(system.user_id), "$USER")
    return f"Run `sudo usermod -aG {group} {user}`, then log in again or reboot."


def _names(system: System, file: str) -> dict[str, str]:
    rows = (line.split(":") for line in system.read(file).splitlines())
    return {row[2]: row[0] for row in rows if len(row) > 2}
